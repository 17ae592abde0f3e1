// The user's editor: PCA_EDITOR, or else VISUAL, EDITOR or the desktop's own choice.
#pragma once

#include <cstdint>
#include <string>

namespace pca {

// A line for the shell, whose "$1" is the file. Throws Error if there is no such program, or no
// terminal for it.
std::string editorCommand(std::uint32_t line);

}  // namespace pca
