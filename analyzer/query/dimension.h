// A viewpoint applied to one profile: its possible rows, called items, and how facts lead to them.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "analyzer/query/key.h"
#include "analyzer/query/plan.h"

namespace pca {

using Item = std::uint32_t;

struct Dimension {
    Item size = 0;  // items are numbered in their natural order
    // By node of the stack tree for a place, and by thread for a thread's viewpoints.
    std::vector<Item> itemOf;
    std::vector<std::string> labels;                 // by item, for an attribute
    std::shared_ptr<const std::vector<Site>> lines;  // by item, for `line`: a site on it
    std::vector<std::string_view> fieldNames;

    std::function<Key(Item)> describe;
    std::function<bool(Item, const std::string& pattern)> matches;
    // What < and > compare. Without it they compare labels.
    std::function<double(Item)> number;
    // Reads what they compare it with, where that is no plain number. Such items are in order.
    std::function<double(const Filter&)> bound;
};

// Each refers to the plan, which must outlive it.
Dimension placeDimension(const Plan& plan, Viewpoint viewpoint);
Dimension partDimension(const Profile& profile, Viewpoint viewpoint);  // codepath or branch
Dimension threadDimension(const Plan& plan, Viewpoint viewpoint);
Dimension taskDimension(const Plan& plan, Viewpoint viewpoint);
Dimension rankDimension(const Profile& profile);
// Its items are the numbers, which ascend, and then one for all that have none.
Dimension numberDimension(Viewpoint viewpoint, std::vector<std::uint32_t> numbers);
Dimension attributeDimension(const Plan& plan, Viewpoint viewpoint);
std::vector<Item> itemsOfCodes(const Dimension& dimension, const Attribute& attribute);

// Makes label and detail printable. `pattern` is the value of the filter that selects just this.
Key makeKey(Viewpoint viewpoint, std::string_view label, std::string_view detail,
            std::vector<Field> fields, std::string pattern);
// A signature is shown only where it tells overloads apart.
std::string fullName(const Routine& routine);
Key lineKey(const Module& module, std::uint32_t line, const std::string& routine);

}  // namespace pca
