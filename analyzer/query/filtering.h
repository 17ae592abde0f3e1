// What the filters of one key let through.
//
// Their values are alternatives, with two exceptions that make them useful: every != must hold,
// and a > with a larger < mark off the range between them.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "analyzer/query/dimension.h"

namespace pca {

std::vector<Filter> filtersOn(Viewpoint key, const Request& request);

// The rule above. `holds` tests one value against a filter, taking != as if it were =.
class FilterRule {
public:
    // `inOrder` says whether one filter's value is less than another's.
    FilterRule(std::vector<Filter> filters,
               const std::function<bool(const Filter&, const Filter&)>& inOrder);

    bool passes(const std::function<bool(const Filter&)>& holds) const;

private:
    std::vector<Filter> filters_;
    bool isRange_ = false;
};

// By item. Warns of a name that matches nothing, and throws UsageError for a malformed number.
std::vector<bool> passingItems(const Dimension& dimension, const std::vector<Filter>& filters,
                               std::vector<std::string>& warnings);

// "; there is a, b", from the labels that hold the pattern's letters, or else "".
std::string nearestNames(const Dimension& dimension, const std::string& pattern);

}  // namespace pca
