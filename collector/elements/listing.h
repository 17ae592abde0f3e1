// What a program is made of, as far as its files tell before it runs: the things that --image,
// --only and --event can name.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace pca {

struct ListedImage {
    std::string path;
    std::string kind;  // "program", "library", "system library" or "given"
    bool hasLines = false;
    bool own = false;
};

struct ListedRoutine {
    std::string name;
    std::string signature;
    std::uint32_t line = 0;
    bool onlyInlined = false;
    std::string element{};  // names this one and no other
};

struct ListedModule {
    std::string path;
    std::vector<ListedRoutine> routines;  // by line
    std::string element{};
};

}  // namespace pca
