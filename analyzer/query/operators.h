// --operator: how the amounts of a row's calls or messages become one.
#pragma once

#include <span>
#include <string_view>

#include "common/catalog/queries.h"

namespace pca {

struct Operator {
    std::string_view name;
    std::string_view title;
};
std::span<const Operator> operators();

// Ranks, tags and names can only be chosen among, and only MPI's metrics have a choice at all.
bool canCombine(const Query& query, const Metric& metric, std::string_view operatorName);

// The metric as that operator makes it, with a title that says so; the catalog's own for none.
// Throws UsageError.
const Metric& combinedBy(const Query& query, const Metric& metric, std::string_view operatorName);

}  // namespace pca
