#include "analyzer/chart/number_text.h"

#include <fmt/core.h>

#include <cmath>

namespace pca {

std::string timeText(double seconds, double scale) {
    if (scale >= 1) {
        return seconds > 0 && seconds < 0.0005 ? "<0.001 s" : fmt::format("{:.3f} s", seconds);
    }
    return seconds > 0 && seconds < 0.00005 ? "<0.1 ms" : fmt::format("{:.1f} ms", seconds * 1e3);
}

std::string amountText(const Unit& unit, double amount, double scale) {
    if (unit.isReal) return fmt::format("{:.6g}", amount);
    if (unit.name != secondsUnit.name) {
        return amount == std::floor(amount) ? fmt::format("{:.0f}", amount)
                                            : fmt::format("{:.1f}", amount);
    }
    if (unit.stored == secondsUnit.stored) return timeText(amount, scale);
    if (scale < 1e-3) return fmt::format("{:.1f} us", amount * 1e6);
    if (amount > 0 && amount < 5e-7) return scale < 1 ? "<0.001 ms" : "<0.000001 s";
    return scale < 1 ? fmt::format("{:.3f} ms", amount * 1e3) : fmt::format("{:.6f} s", amount);
}

std::string percentText(double share) {
    if (share > 0 && share < 0.0005) return "<0.1%";
    if (share >= 0.9995 && share < 1) return ">99.9%";
    return fmt::format("{:.1f}%", share * 100);
}

}  // namespace pca
