// Which lines of a module are acceptably not covered, by pca.xml and by LCOV_EXCL comments.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "common/datafile/records.h"
#include "common/settings/project.h"

namespace pca {

struct AcceptedLines {
    std::uint32_t first = 0;
    std::uint32_t last = 0;     // for a whole module, the largest number there is
    bool branchesOnly = false;  // LCOV_EXCL_BR_*: the lines themselves still need a test
    std::string reason;
    std::optional<std::size_t> entry;  // in Project::entries; none for a comment
};

// It accepts nothing.
struct StaleEntry {
    std::size_t entry = 0;
    std::string why;  // "its code has changed"
};

struct Acceptance {
    std::vector<AcceptedLines> accepted;  // they may overlap
    std::vector<StaleEntry> stale;
    std::vector<std::string> warnings;  // such as an LCOV_EXCL_START without its stop

    // What accepts the line, or with `branch` its branches; null if nothing does.
    const AcceptedLines* find(std::uint32_t line, bool branch = false) const;
};

// `module` is a path as a datafile has it, and `lines` are those of linesOf().
Acceptance findAcceptance(const Project& project, const std::string& module,
                          const std::vector<std::string>& lines);

// For when the text that the program was built from is not at hand, being missing or edited since.
// Then only whole modules count, and entries that were made on that very text. Others get a
// warning.
Acceptance findAcceptance(const Project& project, const std::string& module, ContentHash builtFrom);

// For messages: "src/a.c:12-14 in parse", "parse in src/a.c" or "src/a.c".
std::string describe(const AncEntry& entry);

}  // namespace pca
