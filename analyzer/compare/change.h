// What a comparison says of one amount.
#pragma once

#include <cstdint>
#include <optional>

#include "analyzer/query/point_counts.h"

namespace pca {

struct Difference {
    enum class Verdict : std::uint8_t {
        same,
        noise,  // it lies within the margin, so draw it faint
        less,
        more,
    };
    double before = 0;  // the mean of BASE's runs, in the metric's unit
    double after = 0;   // and of NEW's
    double margin = 0;  // chance stays within it 19 times in 20
    Verdict verdict = Verdict::same;

    double amount() const { return after - before; }
    bool isReal() const { return verdict == Verdict::less || verdict == Verdict::more; }
};

// One metric of one row.
struct Change {
    Difference own;
    Difference inclusive;         // of `covered`, which has none, the share that is covered
    bool barIsInclusive = false;  // as in a tree
    std::optional<PointCounts> basePoints{};  // of coverage; Row::points are NEW's

    // The one that the row's bar and rank go by.
    const Difference& shown() const { return barIsInclusive ? inclusive : own; }
};

}  // namespace pca
