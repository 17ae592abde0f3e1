// What `scorep-info config-summary` tells of an installation, and whether that suits a program.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace pca {

struct ConfigSummary {
    std::string version{};
    std::string compiler{};  // as configure was told; empty if it was left to find out
    std::string mpi{};       // likewise
    bool hasPapi = false;
    bool hasUnwinding = false;
};

// Throws Error if it is no such summary.
ConfigSummary parseConfigSummary(const std::string& text);

struct ToolchainChoice {
    std::string_view name;
    std::string_view title;
    std::string_view configured;  // a wildcard pattern, for the names that configure has for it
};

std::span<const ToolchainChoice> compilerChoices();
std::span<const ToolchainChoice> mpiChoices();

// What the program is built with, by the names of those choices. Either may be empty.
struct Toolchain {
    std::string compiler{};
    std::string mpi{};
};

enum class Usability { usable, possiblyUsable, notUsable };
std::string_view nameOf(Usability usability);

struct Verdict {
    Usability usability{};
    std::string reason{};  // empty if it is usable
};

Verdict verdictOn(const ConfigSummary& summary, const Toolchain& toolchain);

}  // namespace pca
