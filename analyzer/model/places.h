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
    std::uint32_t part = 0;  // 0 unless a chart tells codepaths or branches apart
    FileAddress address{};   // within its instruction, or of its codepath; else 0
};

// A codepath, or one way out of a decision.
struct CodePart {
    enum class Kind : std::uint8_t { none, codepath, noise, taken, notTaken };
    std::uint32_t module = 0;
    std::uint32_t line = 0;
    std::uint32_t routine = 0;
    std::uint32_t number = 0;  // among the codepaths or the decisions of its line, from 1
    FileAddress address{};     // of the codepath, in the first copy that was seen
    Kind kind{};
};

struct Places {
    static constexpr std::uint32_t noLines = 0;  // the module "(no line information)"

    std::vector<Image> images;
    std::vector<Module> modules;
    std::vector<Routine> routines;
    std::vector<Site> sites;
    std::vector<CodePart> parts{1};
};

// A line as one number, in the order of modules and lines.
constexpr std::uint64_t positionOf(std::uint32_t module, std::uint32_t line) {
    return std::uint64_t{module} << 32U | line;
}

inline std::string_view baseName(std::string_view path) {
    return path.substr(path.rfind('/') + 1);
}

}  // namespace pca
