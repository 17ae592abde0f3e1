// How names that a user types match routines, modules and lines. Every pattern may have shell
// wildcards, and also matches its own letters, so that `operator[]` needs no escapes.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "common/datafile/records.h"

namespace pca {

bool matchesName(const std::string& pattern, const std::string& name, bool anyCase = false);

// The whole path, or its end from any slash on: "a.c" and "src/*.c" match "/home/x/src/a.c".
bool matchesPath(const std::string& pattern, const std::string& path);
// As matchesPath, or a directory that the path lies in.
bool matchesPathOrDirectory(const std::string& pattern, const std::string& path);

struct Spelling {
    const std::string& name;
    const std::string& signature;
    Language language;
};
inline constexpr std::string_view homeSeparator = " in ";

// With or without its signature, and optionally followed by " in HOME": its module or its image.
bool matchesRoutine(const std::string& pattern, const Spelling& routine, const std::string& home);
// Also without its scope and its template arguments: "relax" for "solver::relax<float>".
bool matchesRoutineLoosely(const std::string& pattern, const Spelling& routine);

// "MODULE:LINE[-LINE]", or just the lines.
struct LinePattern {
    std::string module;  // empty for any
    std::uint32_t first = 0;
    std::uint32_t last = 0;
};
std::optional<LinePattern> parseLinePattern(const std::string& text);
void requireValidLines(const LinePattern& lines, const std::string& element);  // throws UsageError

// All of the text as one finite number.
std::optional<double> parseNumber(std::string_view text);

// "std::vector<...>::push_back" with `filling` "...": each list in `open` and `close` replaced.
std::string withoutBracketed(std::string_view name, char open, char close,
                             std::string_view filling);

}  // namespace pca
