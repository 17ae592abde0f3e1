// A dimension whose items are names. Equal labels get one item, in the order in which they come.
#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "analyzer/query/dimension.h"

namespace pca {

class LabelTable {
public:
    Item itemOf(const std::string& label, const std::string& detail = "");

    // The details are a field of that name, if there is one.
    Dimension dimension(Viewpoint viewpoint, std::string_view detailField = "") &&;

private:
    std::unordered_map<std::string, Item> items_;
    std::vector<std::string> labels_;
    std::vector<std::string> details_;
};

std::string nameOr(const std::string& name);  // or "(unnamed)"

}  // namespace pca
