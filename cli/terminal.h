// Where `pca` prints: how much room there is, and the two streams.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/base/printable.h"

namespace pca {

struct Terminal {
    std::size_t width = 100;            // from COLUMNS, or else the terminal
    std::optional<std::size_t> height;  // none for a file or a pipe
    bool unicode = false;               // the locale is UTF-8
};

Terminal terminalOfOutput();

// How many rows of a chart a screen has room for.
std::size_t rowsThatFit(const Terminal& terminal);

// Throws Error if standard output does not take it, as on a full disk.
void writeOutput(std::string_view text);

// "pca: message" on standard error, made printable line by line.
void writeMessage(std::string_view message);

}  // namespace pca
