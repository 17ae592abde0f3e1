#include "analyzer/query/filtering.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "analyzer/query/pattern.h"
#include "common/base/error.h"

namespace pca {
namespace {

bool isBound(const Filter& filter) {
    return filter.comparison == Comparison::less || filter.comparison == Comparison::greater;
}

double plainBoundOf(const Filter& filter) {
    if (const std::optional<double> number = parseNumber(filter.value)) return *number;
    throw UsageError(fmt::format("--where {}: '{}' is not a number", spell(filter), filter.value));
}

template <class Value>
bool isBeyond(const Value& value, const Value& bound, const Filter& filter) {
    return filter.comparison == Comparison::less ? value < bound : value > bound;
}

}  // namespace

std::vector<Filter> filtersOn(Viewpoint key, const Request& request) {
    std::vector<Filter> filters = request.filters;
    std::erase_if(filters, [&](const Filter& filter) { return filter.key != key; });
    return filters;
}

FilterRule::FilterRule(std::vector<Filter> filters,
                       const std::function<bool(const Filter&, const Filter&)>& inOrder)
    : filters_(std::move(filters)) {
    for (const Filter& lower : filters_) {
        for (const Filter& upper : filters_) {
            isRange_ |= lower.comparison == Comparison::greater &&
                        upper.comparison == Comparison::less && inOrder(lower, upper);
        }
    }
}

bool FilterRule::passes(const std::function<bool(const Filter&)>& holds) const {
    std::array<bool, 4> held{};
    bool restricted = false;
    for (const Filter& filter : filters_) {
        held.at(static_cast<std::size_t>(filter.comparison)) |= holds(filter);
        restricted |= filter.comparison != Comparison::unequal;
    }
    const auto [equal, unequal, less, greater] = held;
    return !unequal && (!restricted || equal || (isRange_ ? less && greater : less || greater));
}

std::vector<bool> passingItems(const Dimension& dimension, const std::vector<Filter>& filters,
                               std::vector<std::string>& warnings) {
    const auto boundOf = dimension.bound ? dimension.bound : plainBoundOf;
    const FilterRule rule(filters, [&](const Filter& lower, const Filter& upper) {
        return dimension.number ? boundOf(lower) < boundOf(upper) : lower.value < upper.value;
    });
    std::set<std::string> matched;
    std::vector<bool> passing;
    for (Item item = 0; item < dimension.size; ++item) {
        passing.push_back(rule.passes([&](const Filter& filter) {
            if (!isBound(filter)) {
                const bool matches = dimension.matches(item, filter.value);
                if (matches) matched.insert(filter.value);
                return matches;
            }
            return dimension.number
                       ? isBeyond(dimension.number(item), boundOf(filter), filter)
                       : isBeyond(dimension.describe(item).label, filter.value, filter);
        }));
    }
    for (const Filter& filter : filters) {
        if (isBound(filter) || matched.contains(filter.value)) continue;
        warnings.push_back(fmt::format("nothing in the data is called '{}', as in --where {}{}",
                                       filter.value, spell(filter),
                                       nearestNames(dimension, filter.value)));
    }
    return passing;
}

std::string nearestNames(const Dimension& dimension, const std::string& pattern) {
    constexpr std::size_t most = 5;
    constexpr std::size_t longest = 60;
    if (dimension.bound) return "";
    std::set<std::string> names;
    for (Item item = 0; item < dimension.size && names.size() < most; ++item) {
        std::string label = dimension.describe(item).label;
        const bool near = dimension.size <= most || matchesName("*" + pattern + "*", label, true);
        if (near && label.size() <= longest && !label.starts_with('(')) {
            names.insert(std::move(label));
        }
    }
    std::string text;
    for (const std::string& name : names) text += (text.empty() ? "; there is " : ", ") + name;
    return text;
}

}  // namespace pca
