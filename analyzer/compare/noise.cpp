#include "analyzer/compare/noise.h"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <numeric>
#include <vector>

namespace pca {
namespace {

constexpr double z = 1.959964;

// By whole degrees of freedom, since a large chart asks for it a million times.
double studentsT(double freedom) {
    static const std::vector<double> quantiles = [] {
        std::vector<double> all(120);
        for (std::size_t i = 0; i < all.size(); ++i)
            all[i] = quantile(boost::math::students_t(static_cast<double>(i + 1)), 0.975);
        return all;
    }();
    return quantiles[std::clamp<std::size_t>(std::lround(freedom), 1, quantiles.size()) - 1];
}

// The variances are those of the mean.
struct Estimate {
    double runs = 0;
    double mean = 0;
    double known = 0;
    double observed = 0;

    double further() const { return std::max(0.0, observed - known); }
};

// Agresti and Caffo's added sample keeps it from vanishing where a row has none, or all.
double samplingVariance(const Observations& side, double mean, double runs) {
    if (side.sampleWeight <= 0) return 0;
    const double step = side.sampleWeight / runs;
    const double inRow = mean / step;
    const double inAll = side.exactTotal / step;
    const double rest = inAll > 0 ? (std::max(0.0, inAll - inRow) + 1) / (inAll + 2) : 1;
    return step * step * (inRow + 1) * rest;
}

Estimate estimate(const Observations& side) {
    const std::span<const double> amounts = side.byRun;
    if (amounts.empty()) return {1};
    Estimate result{static_cast<double>(amounts.size())};
    result.mean = side.mean();
    result.known = samplingVariance(side, result.mean, result.runs) +
                   std::pow(side.usualSpread * result.mean / result.runs, 2);
    if (amounts.size() == 1) return result;
    for (const double amount : amounts) result.observed += std::pow(amount - result.mean, 2);
    result.observed /= (result.runs - 1) * result.runs;
    return result;
}

// The square of the margin that the runs' own spread adds.
double furtherMargin(const Estimate& one, const Estimate& other) {
    if (one.further() + other.further() <= 0) return 0;
    if (one.runs == 1 || other.runs == 1) {
        // If nothing has changed, the single run varies as the others do.
        const Estimate& several = one.runs == 1 ? other : one;
        return std::pow(studentsT(several.runs - 1), 2) * several.further() * (several.runs + 1);
    }
    const double welch = std::pow(one.observed + other.observed, 2) /
                         (std::pow(one.observed, 2) / (one.runs - 1) +
                          std::pow(other.observed, 2) / (other.runs - 1));
    return std::pow(studentsT(welch), 2) * (one.further() + other.further());
}

}  // namespace

double Observations::mean() const {
    if (byRun.empty()) return 0;
    return std::accumulate(byRun.begin(), byRun.end(), 0.0) / static_cast<double>(byRun.size());
}

Difference differenceOf(const Observations& base, const Observations& next, double allowance) {
    const Estimate before = estimate(base);
    const Estimate after = estimate(next);
    // Samples come whole.
    const double halfStep =
        std::max(base.sampleWeight / before.runs, next.sampleWeight / after.runs) / 2;
    Difference difference{before.mean, after.mean};
    difference.margin =
        std::sqrt(z * z * (before.known + after.known) + furtherMargin(before, after)) + halfStep +
        allowance;
    using enum Difference::Verdict;
    const double amount = difference.amount();
    difference.verdict = amount == 0                             ? same
                         : std::abs(amount) <= difference.margin ? noise
                         : amount < 0                            ? less
                                                                 : more;
    return difference;
}

}  // namespace pca
