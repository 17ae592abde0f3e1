// Some ranks in a message.
#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

namespace pca {

// "rank 3", or "ranks 1, 2, 5, 7 and 12 more".
inline std::string listOfRanks(const std::vector<std::uint32_t>& ranks) {
    constexpr std::size_t mostShown = 4;
    std::string text = ranks.size() == 1 ? "rank" : "ranks";
    for (std::size_t i = 0; i < std::min(ranks.size(), mostShown); ++i) {
        text += fmt::format("{} {}", i == 0 ? "" : ",", ranks[i]);
    }
    return ranks.size() > mostShown ? fmt::format("{} and {} more", text, ranks.size() - mostShown)
                                    : text;
}

}  // namespace pca
