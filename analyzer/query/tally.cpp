#include "analyzer/query/tally.h"

#include <algorithm>
#include <cmath>

namespace pca {

std::pair<double, double> shareInterval(const Tally& part, const GrandTotal& total) {
    constexpr double z = 1.959964;
    const Tally& all = total.tally;
    if (all.value <= 0) return {0, 0};
    const double share = part.value / all.value;
    if (all.sampled <= 0 || (part.sampled <= 0 && part.value > 0)) return {share, share};

    const double n = all.sampled * all.sampled / total.squaredWeights;
    const double p = std::clamp(part.sampled / all.sampled, 0.0, 1.0);
    const double scale = 1 + z * z / n;
    const double centre = (p + z * z / (2 * n)) / scale;
    const double reach = z * std::sqrt(p * (1 - p) / n + z * z / (4 * n * n)) / scale;
    const auto shareAt = [&](double sampledShare) {
        return (part.value - part.sampled + sampledShare * all.sampled) / all.value;
    };
    return {std::max(0.0, std::min(shareAt(centre - reach), share)),
            std::max(share, std::min(shareAt(centre + reach), 1.0))};
}

}  // namespace pca
