// How an entry holds on to its code while the text around it changes. Comments, blank lines and
// spacing never matter. In doubt an entry is stale, so that it cannot excuse other code.
#pragma once

#include <cstdint>
#include <string>

#include "analyzer/anc/outline.h"
#include "common/settings/project.h"

namespace pca {

// Both leave the module, the reason and the source's hash to be filled in.
AncEntry anchorRoutine(const Outline& outline, const RoutineText& routine);
// Throws Error if the lines hold no code.
AncEntry anchorLines(const Outline& outline, std::uint32_t first, std::uint32_t last);

struct Whereabouts {
    struct Lines {
        std::uint32_t first = 0;
        std::uint32_t last = 0;
    };
    std::vector<Lines> found;  // several for an entry that names overloads and has no digest
    std::string whyNot;
};

// For an entry of a routine or of lines.
Whereabouts findAnchor(const Outline& outline, const AncEntry& entry);

}  // namespace pca
