#include "analyzer/query/operators.h"

#include <fmt/core.h>

#include <array>
#include <map>

#include "common/catalog/row_named.h"

namespace pca {
namespace {

constexpr auto table = std::to_array<Operator>({
    {"sum", "Sum"},
    {"maximum", "Maximum"},
    {"minimum", "Minimum"},
    {"average", "Average"},
    {"fair", "Fair"},
});

struct Variant {
    std::string title;
    Metric metric;
};
using Variants = std::map<std::pair<const Metric*, std::string_view>, Variant>;

Variants makeVariants() {
    Variants variants;
    for (const Query& query : queries()) {
        for (const Metric& metric : query.isOfMpi() ? query.metrics : std::span<const Metric>()) {
            std::string title(metric.title);
            if (!title.starts_with("MPI")) title[0] = static_cast<char>(std::tolower(title[0]));
            for (const Operator& each : table) {
                Variant& variant = variants[{&metric, each.name}];
                variant.title = each.name == "sum"    ? std::string(metric.title)
                                : each.name == "fair" ? "Fair choice of " + title
                                                      : fmt::format("{} {}", each.title, title);
                variant.metric = {metric.name, variant.title, metric.unit, each.name,
                                  metric.description};
            }
        }
    }
    return variants;
}

}  // namespace

std::span<const Operator> operators() {
    return table;
}

bool canCombine(const Query& query, const Metric& metric, std::string_view operatorName) {
    return operatorName == metric.combination || (query.isOfMpi() && metric.combination != "fair" &&
                                                  findRow(table, operatorName) != nullptr);
}

const Metric& combinedBy(const Query& query, const Metric& metric, std::string_view operatorName) {
    if (operatorName.empty()) operatorName = metric.combination;
    if (query.isOfMpi()) rowNamed(table, operatorName, "operator");
    if (!canCombine(query, metric, operatorName)) {
        throw UsageError(fmt::format("{}:{} combines only by '{}', not by '{}'", query.name,
                                     metric.name, metric.combination, operatorName));
    }
    if (!query.isOfMpi()) return metric;
    static const Variants variants = makeVariants();
    return variants.at({&metric, operatorName}).metric;
}

}  // namespace pca
