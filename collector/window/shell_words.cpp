#include "collector/window/shell_words.h"

#include <fcntl.h>
#include <unistd.h>
#include <wordexp.h>

#include "common/base/descriptor.h"
#include "common/base/error.h"

namespace pca {
namespace {

// From just after "$'" to the closing quote, with the octal escapes that shellQuote writes.
std::string unescaped(const std::string& text, std::size_t& at) {
    std::string bytes;
    for (; at < text.size() && text[at] != '\''; ++at) {
        if (text[at] != '\\') {
            bytes += text[at];
            continue;
        }
        const std::string digits = text.substr(at + 1, 3);
        if (digits.size() < 3 || digits.find_first_not_of("01234567") != std::string::npos) {
            throw Error(
                "in $'...', write a special character as three octal digits, such as \\011");
        }
        bytes += static_cast<char>(std::stoi(digits, nullptr, 8));
        at += digits.size();
    }
    if (at == text.size()) throw Error("a quote is not closed");
    return bytes;
}

// wordexp lacks $'...', and takes empty quotes at the start of a word for a word of their own.
// shellQuote writes both.
std::string withPlainQuotes(const std::string& text) {
    std::string plain;
    char quote = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (!quote && text.compare(at, 2, "$'") == 0) {
            for (const char byte : unescaped(text, at += 2)) {
                plain += byte == '\'' ? "\\'" : std::string{'\'', byte, '\''};
            }
        } else if (!quote && text.compare(at, 3, "''\\") == 0) {
            ++at;
        } else if (text[at] == '\\' && quote != '\'') {
            plain += text.substr(at++, 2);
        } else {
            if (quote ? text[at] == quote : text[at] == '\'' || text[at] == '"') {
                quote = quote ? '\0' : text[at];
            }
            plain += text[at];
        }
    }
    return plain;
}

}  // namespace

std::vector<std::string> shellWords(const std::string& text, const std::string& directory) {
    const std::string plain = withPlainQuotes(text);
    const Descriptor here = Descriptor::open(".", O_PATH);
    if (chdir(directory.c_str()) != 0) throwSystemError(directory);
    wordexp_t result{};
    const int failure = wordexp(plain.c_str(), &result, WRDE_NOCMD);
    std::vector<std::string> words;
    if (failure == 0) {
        words.assign(result.we_wordv, result.we_wordv + result.we_wordc);
        wordfree(&result);
    }
    if (fchdir(here.get()) != 0) throwSystemError("returning from " + directory);
    if (failure == WRDE_SYNTAX) throw Error("a quote or a bracket is not closed");
    if (failure != 0) {
        throw Error(
            "any of | & ; < > ( ) { } ` must be quoted. For a pipe or a redirection, make sh the "
            "program, with the arguments -c 'COMMAND'");
    }
    return words;
}

}  // namespace pca
