// Numbers as charts show them.
#pragma once

#include <string>

#include "common/catalog/queries.h"

namespace pca {

// "1.234 s" or "12.3 ms". `scale` picks the unit, so that a column has just one.
std::string timeText(double seconds, double scale);
inline std::string timeText(double seconds) {
    return timeText(seconds, seconds);
}

// A time, a whole number, or a mean.
std::string amountText(const Unit& unit, double amount, double scale);

// "12.3%". Only nothing is "0.0%", and only all is "100.0%".
std::string percentText(double share);

}  // namespace pca
