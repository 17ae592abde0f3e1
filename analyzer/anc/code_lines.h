// A module's lines, split into code and comment, so that layout and comments can change freely.
#pragma once

#include <cctype>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace pca {

enum class Syntax : std::uint8_t { braces, ada, fortran, fixedFortran };

// By the name's ending. None if that is of no language that PCA knows.
std::optional<Syntax> syntaxOf(const std::string& path);

struct CodeLine {
    std::string code;
    std::string bare;  // the code without what its strings and character constants hold
    std::string comment;
};

// One for each of `lines`.
std::vector<CodeLine> splitComments(const std::vector<std::string>& lines, Syntax syntax);

inline bool isInWord(char letter) {
    const auto byte = static_cast<unsigned char>(letter);
    return std::isalnum(byte) != 0 || letter == '_' || byte >= 0x80;
}

}  // namespace pca
