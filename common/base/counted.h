// A number with its noun, for messages: "1 thread", "3 threads".
#pragma once

#include <cstdint>
#include <string>

namespace pca {

inline std::string counted(std::uint64_t count, const std::string& noun) {
    const char* plural = noun.ends_with('s') ? "es" : "s";
    return std::to_string(count) + " " + noun + (count == 1 ? "" : plural);
}

}  // namespace pca
