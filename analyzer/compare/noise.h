// How far two means can lie apart by chance.
//
// Three things move an amount: where the samples happen to fall, which is binomial; how much a
// run's time varies on one machine, which a single run cannot show and so is assumed, with less
// weight the more runs there are; and whatever further spread the runs of a side do show.
// The first two are taken as known, and the third is
// weighed with Student's t.
#pragma once

#include <span>

#include "analyzer/compare/change.h"

namespace pca {

// One amount on one side.
struct Observations {
    std::span<const double> byRun;
    double sampleWeight = 0;  // the amount of one sample; 0 if nothing is sampled
    // The mean of a total that the clocks give, and that the samples only share out; else 0.
    double exactTotal = 0;
    double usualSpread = 0;  // the assumed standard deviation of a run, as a share of its amount

    double mean() const;
};

// `allowance` widens the margin, for a difference that is known not to be the program's.
Difference differenceOf(const Observations& base, const Observations& next, double allowance = 0);

}  // namespace pca
