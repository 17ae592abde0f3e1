#include "common/help/plain_text.h"

#include <iterator>
#include <sstream>

#include "common/base/printable.h"
#include "common/help/library.h"

namespace pca {
namespace {

std::string indented(const std::string& lines) {
    std::string text;
    std::istringstream stream(lines);
    for (std::string line; std::getline(stream, line);) {
        if (!line.empty()) text += (text.empty() ? "    " : "\n    ") + line;
    }
    return text;
}

std::string filled(const std::string& text, std::size_t width, const std::string& indent = "") {
    std::string lines;
    for (const std::string& line : wrap(text, width - indent.size())) {
        lines += (lines.empty() ? "" : '\n' + indent) + line;
    }
    return lines;
}

std::string blockText(const HelpBlock& block, std::size_t width) {
    switch (block.kind) {
        case HelpBlock::Kind::item: return filled("- " + block.text, width, "  ");
        case HelpBlock::Kind::example: return indented(block.text);
        case HelpBlock::Kind::term: return filled(block.term + ": " + block.text, width, "  ");
        case HelpBlock::Kind::paragraph: break;
    }
    return filled(block.text, width);
}

}  // namespace

std::vector<std::string> wordsOf(const std::string& text) {
    std::istringstream stream(text);
    return {std::istream_iterator<std::string>(stream), {}};
}

std::string onOneLine(const std::string& text) {
    std::string line;
    for (const std::string& word : wordsOf(text)) line += (line.empty() ? "" : " ") + word;
    return line;
}

std::string plainText(const HelpTopic& topic, std::size_t width) {
    std::string text;
    for (const HelpBlock& block : topic.blocks) {
        text += (text.empty() ? "" : "\n") + blockText(block, width) + '\n';
    }
    return text;
}

}  // namespace pca
