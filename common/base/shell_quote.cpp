#include "common/base/shell_quote.h"

#include <fmt/core.h>

#include "common/base/printable.h"

namespace pca {
namespace {

constexpr std::string_view harmless =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789%+,-./:=@_";

std::string withEscapes(std::string_view word) {
    std::string quoted = "$'";
    for (const char byte : word) {
        if (byte >= ' ' && byte <= '~' && byte != '\'' && byte != '\\') {
            quoted += byte;
        } else {
            quoted += fmt::format("\\{:03o}", static_cast<unsigned char>(byte));
        }
    }
    return quoted + "'";
}

}  // namespace

std::string shellQuote(std::string_view word) {
    if (!word.empty() && word.find_first_not_of(harmless) == std::string_view::npos) {
        return std::string(word);
    }
    if (printable(word) != word) return withEscapes(word);
    std::string quoted = "'";
    for (const char byte : word) quoted += byte == '\'' ? "'\\''" : std::string(1, byte);
    return quoted + "'";
}

std::string shellLine(const std::vector<std::string>& words) {
    std::string line;
    for (const std::string& word : words) line += (line.empty() ? "" : " ") + shellQuote(word);
    return line;
}

}  // namespace pca
