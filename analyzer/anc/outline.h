// The routines of a module, from its text alone: entries are made and checked without a build.
//
// This is no parser, and macros can mislead it. But an entry is made and found by the same reading,
// so a routine that is missed only leaves its lines to be looked for in the whole module.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "analyzer/anc/code_lines.h"

namespace pca {

struct RoutineText {
    std::string name;  // with the scopes that the text gives it
    std::uint32_t first = 0;
    std::uint32_t last = 0;
};

struct Outline {
    Outline(const std::string& path, const std::vector<std::string>& text);

    // The innermost that holds all these lines, or null.
    const RoutineText* routineAround(std::uint32_t first, std::uint32_t last) const;

    Syntax syntax;
    std::vector<CodeLine> lines;        // line n is at n - 1
    std::vector<RoutineText> routines;  // by their first lines
};

}  // namespace pca
