// How someone is looking at a picture, beyond what its request says.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

namespace pca {

struct Viewing {
    std::string search{};                    // names that hold it, in any letter case, stand out
    std::optional<std::size_t> zoom{};       // the row of a flame graph that has the whole width
    std::optional<std::size_t> mostLines{};  // in a file
    std::optional<double> messageShare{};    // of a timeline's messages that are drawn, from 0 to 1
};

}  // namespace pca
