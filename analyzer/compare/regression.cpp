#include "analyzer/compare/regression.h"

#include <fmt/core.h>

namespace pca {
namespace {

// In whole numbers as far as can be, so that a fall of exactly the limit passes.
Judgement judgeCoverage(const PointCounts& before, const PointCounts& after, double limit) {
    if (before.due() == 0 || after.due() == 0) return {};
    const auto product = [](std::uint64_t a, std::uint64_t b) {
        return static_cast<double>(a * b);
    };
    const double fall =
        100 * (product(before.covered, after.due()) - product(after.covered, before.due())) /
        product(before.due(), after.due());
    if (fall <= limit) return {};
    return {true,
            fmt::format("coverage fell by {:.4g} points, which is more than {}", fall, limit)};
}

}  // namespace

Judgement judgeChange(const Total& total, double limit) {
    if (total.metric == "covered" && total.points && total.basePoints)
        return judgeCoverage(*total.basePoints, *total.points, limit);
    const Difference change = total.change.value_or(Difference());
    if (100 * change.amount() <= limit * change.before) return {};
    const std::string growth = fmt::format(
        "{}:{} grew {}", total.query, total.metric,
        change.before > 0 ? fmt::format("by {:.1f}%", 100 * change.amount() / change.before)
                          : "from nothing");
    if (change.isReal()) return {true, fmt::format("{}, which is more than {}%", growth, limit)};
    return {false, growth + ", but that is within the noise; more or longer runs would settle it"};
}

}  // namespace pca
