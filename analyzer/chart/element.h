// Finds the source that an ELEMENT names: a routine, a module, or MODULE:LINE[-LINE].
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "analyzer/query/selection.h"

namespace pca {

struct Passage {
    enum class Extent : std::uint8_t {
        lines,
        routine,  // it goes on to the routine's end; `last` is the last line that a stack has
        module,   // it goes on to the end of the text
    };
    std::uint32_t module = 0;
    std::uint32_t first = 0;
    std::uint32_t last = 0;
    Extent extent{};
};

// Never empty: it throws Error with the cause and the cure instead.
std::vector<Passage> findPassages(Selection& selection, const std::string& element);

}  // namespace pca
