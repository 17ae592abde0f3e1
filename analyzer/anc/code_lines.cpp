#include "analyzer/anc/code_lines.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <string_view>
#include <utility>

namespace pca {
namespace {

constexpr auto endings = std::to_array<std::pair<Syntax, std::string_view>>({
    {Syntax::braces, " .c .h .cc .cpp .cxx .c++ .hh .hpp .hxx .h++ .inc .inl .ipp .tcc .rs .go "},
    {Syntax::ada, " .adb .ads .ada "},
    {Syntax::fortran, " .f90 .f95 .f03 .f08 .f18 "},
    {Syntax::fixedFortran, " .f .for .f77 .ftn "},
});

class Splitter {
public:
    explicit Splitter(Syntax syntax) : syntax_(syntax) {}

    CodeLine split(std::string_view text) {
        line_ = {};
        if (syntax_ == Syntax::fixedFortran && text.find_first_of("cC*") == 0) {
            return {"", "", std::string(text)};
        }
        while (!text.empty()) text.remove_prefix(closer_.empty() ? takeCode(text) : takeOpen(text));
        // Only block comments and raw strings go on, so that a stray quote spoils one line at most.
        if (closer_ == "\"" || closer_ == "'") closer_.clear();
        return std::move(line_);
    }

private:
    // Each returns how much of `text` it took.
    std::size_t takeCode(std::string_view text) {
        const bool braces = syntax_ == Syntax::braces;
        if (text.starts_with(braces ? "//" : syntax_ == Syntax::ada ? "--" : "!")) {
            line_.comment += text;
            return text.size();
        }
        if (braces && text.starts_with("/*")) {
            closer_ = "*/";
            return 2;
        }
        std::size_t length = 1;
        if (braces && text.starts_with("R\"") && text.find('(') != std::string_view::npos) {
            length = text.find('(') + 1;
            closer_.assign(")").append(text.substr(2, length - 3)).append("\"");
        } else if (text[0] == '"' || text[0] == '`' || (text[0] == '\'' && opensConstant(text))) {
            closer_ = text.substr(0, 1);
        } else {
            line_.bare += text[0];
        }
        line_.code += text.substr(0, length);
        return length;
    }

    std::size_t takeOpen(std::string_view text) {
        std::string& part = closer_ == "*/" ? line_.comment : line_.code;
        std::size_t length = 1;
        if (text.starts_with(closer_)) {
            length = closer_.size();
            line_.bare += ' ';
            const bool wasComment = closer_ == "*/";
            closer_.clear();
            if (wasComment) return length;
        } else if (syntax_ == Syntax::braces && text[0] == '\\' &&
                   (closer_ == "\"" || closer_ == "'")) {
            length = std::min<std::size_t>(2, text.size());
        }
        part += text.substr(0, length);
        return length;
    }

    // Not so Rust's lifetimes, Ada's attributes and the separators of C++'s digits.
    bool opensConstant(std::string_view text) const {
        if (syntax_ == Syntax::fortran || syntax_ == Syntax::fixedFortran) return true;
        return text.size() > 2 && (text[2] == '\'' || text[1] == '\\');
    }

    Syntax syntax_;
    std::string closer_;  // of the comment or string that is open
    CodeLine line_;
};

}  // namespace

std::optional<Syntax> syntaxOf(const std::string& path) {
    std::string ending = " " + std::filesystem::path(path).extension().string() + " ";
    for (char& letter : ending) letter = static_cast<char>(std::tolower(letter & 0xff));
    for (const auto& [syntax, list] : endings) {
        if (list.find(ending) != std::string_view::npos) return syntax;
    }
    return std::nullopt;
}

std::vector<CodeLine> splitComments(const std::vector<std::string>& lines, Syntax syntax) {
    Splitter splitter(syntax);
    std::vector<CodeLine> split;
    split.reserve(lines.size());
    for (const std::string& line : lines) split.push_back(splitter.split(line));
    return split;
}

}  // namespace pca
