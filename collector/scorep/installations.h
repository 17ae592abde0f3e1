// Finding Score-P: in PATH, in environment modules, or in a directory that the user names.
#pragma once

#include <string>
#include <vector>

#include "collector/scorep/config_summary.h"

namespace pca {

// With neither, it is the first in PATH.
struct ScorepChoice {
    std::string prefix{};  // or its bin directory
    std::string module{};
};

struct Scorep {
    std::string prefix{};
    std::string bin{};
    std::string module{};                    // empty if it needs none
    std::vector<std::string> environment{};  // NAME=VALUE; puts `bin` in PATH
};

// Throws Error, which says where else to look.
Scorep locateScorep(const ScorepChoice& choice);

struct Installation {
    Scorep scorep{};
    std::string source{};  // "path", "module" or "prefix"
    ConfigSummary summary{};
    std::string fault{};  // why there is no summary

    Verdict verdictFor(const Toolchain& toolchain) const;
};

struct ScorepSearch {
    std::vector<Installation> installations;
    std::vector<std::string> notes;  // sentences on what was not there, or did not work
};

// Always looks in PATH. Throws Error for a prefix that holds no Score-P.
ScorepSearch searchForScorep(const std::vector<std::string>& prefixes, bool inModules);

}  // namespace pca
