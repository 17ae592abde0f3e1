// A help topic set as plain text, for a terminal or a text widget.
#pragma once

#include <string>
#include <vector>

namespace pca {

struct HelpTopic;

inline constexpr std::size_t unlimitedWidth = std::string::npos;

std::vector<std::string> wordsOf(const std::string& text);

std::string onOneLine(const std::string& text);  // with single spaces

// A topic's body, with an empty line between blocks.
std::string plainText(const HelpTopic& topic, std::size_t width);

}  // namespace pca
