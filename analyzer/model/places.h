// The code that a profile's stacks pass through, by name and so across runs and builds.
//
// What has no name gets a stand-in, such as "(unsampled)" or "(unknown in cc1)", so that every
// index is valid and every amount has a row under every viewpoint.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "common/datafile/records.h"

namespace pca {

struct Image {
    std::string path;
    bool standIn = false;
};

struct Module {
    std::string path;
    bool standIn = false;
    std::vector<ContentHash> hashes;  // of the texts that the runs were built from, newest last
};

struct Routine {
    std::string name;
    std::string signature;
    Language language = Language::unknown;
    std::uint32_t module = 0;
    std::uint32_t image = 0;  // the first that it was seen in
    std::uint32_t line = 0;   // of its opening, in the newest run
    bool standIn = false;
    bool hasNamesake = false;  // another routine has its name
    bool overloaded = false;   // and one of those has another signature
};

// One frame of a stack. An inlined routine has a site of its own.
struct Site {
    std::uint32_t image = 0;
    std::uint32_t module = 0;
    std::uint32_t routine = 0;
    std::uint32_t line = 0;  // 0 if unknown
    bool inOwnImage = false;
};

struct Places {
    static constexpr std::uint32_t noLines = 0;  // the module "(no line information)"

    std::vector<Image> images;
    std::vector<Module> modules;
    std::vector<Routine> routines;
    std::vector<Site> sites;
};

inline std::string_view baseName(std::string_view path) {
    return path.substr(path.rfind('/') + 1);
}

}  // namespace pca
