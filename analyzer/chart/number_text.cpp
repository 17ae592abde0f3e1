#include "analyzer/chart/number_text.h"

#include <fmt/core.h>

namespace pca {

std::string timeText(double seconds, double scale) {
    if (scale >= 1) {
        return seconds > 0 && seconds < 0.0005 ? "<0.001 s" : fmt::format("{:.3f} s", seconds);
    }
    return seconds > 0 && seconds < 0.00005 ? "<0.1 ms" : fmt::format("{:.1f} ms", seconds * 1e3);
}

std::string amountText(const Unit& unit, double amount, double scale) {
    return unit.name == secondsUnit.name ? timeText(amount, scale) : fmt::format("{:.0f}", amount);
}

std::string percentText(double share) {
    if (share > 0 && share < 0.0005) return "<0.1%";
    if (share >= 0.9995 && share < 1) return ">99.9%";
    return fmt::format("{:.1f}%", share * 100);
}

}  // namespace pca
