// Sums of facts, in the datafile's units, and how sure they are.
#pragma once

#include <limits>
#include <utility>

#include "analyzer/query/point_counts.h"

namespace pca {

struct Tally {
    double value = 0;
    double sampled = 0;  // the part that samples placed; the rest is exact
    double idle = 0;     // the part that idle threads spent not running
    // Of a mean, whose value stays the first divided by the second as tallies are added.
    double sum = 0;
    double count = 0;
    // Of a picked metric: as tallies are added, the value with the highest claim stands. A
    // maximum claims itself, a minimum its negative, and a fair choice a hash of what it is of.
    static constexpr double noClaim = std::numeric_limits<double>::lowest();
    double claim = noClaim;

    static Tally picked(double value, double claim) {
        return {.value = value, .count = 1, .claim = claim};
    }

    bool isEmpty() const { return value == 0 && count <= 0; }
    double busy() const { return value - idle; }

    Tally& operator+=(const Tally& other) {
        if (other.claim > noClaim) {
            if (std::pair(other.claim, other.value) > std::pair(claim, value)) *this = other;
            return *this;
        }
        value += other.value;
        sampled += other.sampled;
        idle += other.idle;
        if (other.count > 0) {
            sum += other.sum;
            count += other.count;
            value = sum / count;
        }
        return *this;
    }
};

// One metric of one row.
struct Sums {
    Tally own;
    Tally inclusive;
    PointCounts points{};  // of coverage
};

// All that a chart has of one metric.
struct GrandTotal {
    Tally tally;
    double inLibraries = 0;  // what own code would be charged for its calls; only tabulate() knows
    double samples = 0;
    double wholeSamples = 0;
    double squaredWeights = 0;  // the sum, over samples, of the square of the amount of each
    PointCounts points;         // of coverage
    bool overlaps = false;      // its rows share points, and do not add up
};

// The 95% interval of a part's share of the total: Wilson's, over the sampled amounts. Samples of
// unequal weight tell less than their number suggests, so it takes Kish's effective number.
std::pair<double, double> shareInterval(const Tally& part, const GrandTotal& total);

}  // namespace pca
