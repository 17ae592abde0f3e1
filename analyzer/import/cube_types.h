// Cube's types of values. A compound one becomes several metrics, one for each number in it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "common/datafile/cube_records.h"

namespace pca {

struct CubeNumber {
    enum class Form : std::uint8_t { natural, integer, real };
    Form form{};
    std::size_t size = 8;
    Combining combining = Combining::sum;
    std::string suffix{};    // of the metric's name
    std::size_t offset = 0;  // within the value
};

struct CubeType {
    std::size_t size = 0;
    std::vector<CubeNumber> numbers;
};

// Empty for one that no chart can show, such as a histogram.
std::optional<CubeType> cubeTypeNamed(const std::string& name);

}  // namespace pca
