// What chance can do to one metric of a comparison, going by how its query measures.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "analyzer/chart/chart.h"
#include "analyzer/compare/noise.h"
#include "analyzer/query/plan.h"

namespace pca {

class NoiseRule {
public:
    // The headings are those of each run, BASE's and then NEW's.
    NoiseRule(const Plan& plan, std::size_t metric,
              const std::array<std::vector<Heading>, 2>& headings);

    // `amounts` are by run, in the same order.
    Difference ofRow(std::span<const double> amounts) const {
        return weigh(amounts, rowsAreExact_);
    }
    Difference ofTotal() const { return weigh(totals_, totalIsExact_); }
    // The share of an amount that waiting for a processor can explain.
    double crowding() const { return crowding_; }

private:
    Difference weigh(std::span<const double> amounts, bool onTheClocks) const;

    std::array<Observations, 2> sides_{};
    std::size_t baseCount_;
    std::vector<double> totals_;
    bool isStatistic_;
    bool totalIsExact_ = false;
    bool rowsAreExact_ = false;
    double leastMargin_ = 0;
    double crowding_ = 0;
};

}  // namespace pca
