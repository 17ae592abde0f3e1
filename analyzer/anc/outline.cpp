#include "analyzer/anc/outline.h"

#include <algorithm>
#include <initializer_list>
#include <span>
#include <string_view>
#include <tuple>

namespace pca {
namespace {

struct Token {
    std::string text;
    std::uint32_t line = 0;
};
using Tokens = std::span<const Token>;

bool isOneOf(std::string_view text, std::initializer_list<std::string_view> choices) {
    return std::ranges::count(choices, text) > 0;
}

// Words, "::", "->" and single signs.
void addTokens(const Outline& outline, std::uint32_t line, std::vector<Token>& tokens) {
    for (std::string_view rest = outline.lines[line - 1].bare; !rest.empty();) {
        std::size_t length = std::ranges::find_if_not(rest, isInWord) - rest.begin();
        if (length == 0) length = rest.starts_with("::") || rest.starts_with("->") ? 2 : 1;
        std::string text(rest.substr(0, length));
        rest.remove_prefix(length);
        if (outline.syntax != Syntax::braces) {
            for (char& letter : text) letter = static_cast<char>(std::tolower(letter & 0xff));
        }
        if (text != " ") tokens.push_back({std::move(text), line});
    }
}

// Of a Fortran or Ada module. A preprocessor's #else would give both ways, which does no harm.
std::vector<Token> allTokens(const Outline& outline) {
    std::vector<Token> tokens;
    for (std::uint32_t line = 1; line <= outline.lines.size(); ++line) {
        addTokens(outline, line, tokens);
    }
    return tokens;
}

struct Scope {
    enum class Kind : std::uint8_t { holder, routine, other } kind{};  // a holder has routines
    std::string name;
    std::uint32_t line = 0;
};

// The scopes that are open, and the routines that have been closed.
struct Nesting {
    void open(Scope scope) {
        constexpr std::size_t deepest = 256;  // each has the names of all those around it
        if (scopes.size() == deepest) {
            ++tooDeep;
            return;
        }
        const std::string outer = scopes.empty() ? "" : scopes.back().name;
        scope.name = outer + (outer.empty() || scope.name.empty() ? "" : separator) + scope.name;
        scopes.push_back(std::move(scope));
    }
    void close(std::uint32_t line) {
        if (tooDeep > 0) {
            --tooDeep;
            return;
        }
        if (scopes.empty()) return;
        const Scope& scope = scopes.back();
        if (scope.kind == Scope::Kind::routine) routines.push_back({scope.name, scope.line, line});
        scopes.pop_back();
    }

    const char* separator = "::";
    std::vector<Scope> scopes{};
    std::size_t tooDeep = 0;
    std::vector<RoutineText> routines{};
};

// ---- C, C++, Rust and Go

// What stands outside all brackets, with "(" for each list in parentheses. An operator is one word.
std::vector<Token> outermost(Tokens head) {
    std::vector<Token> outer;
    int depth = 0;
    int angles = 0;
    for (std::size_t i = 0; i < head.size(); ++i) {
        const std::string& text = head[i].text;
        if (isOneOf(text, {")", "]"})) {
            --depth;
        } else if (isOneOf(text, {"(", "["})) {
            if (depth++ == 0 && angles == 0 && text == "(") outer.push_back(head[i]);
        } else if (depth == 0 && text == "<") {
            ++angles;
        } else if (depth == 0 && angles > 0) {
            if (text == ">") --angles;
        } else if (depth == 0) {
            Token& word = outer.emplace_back(head[i]);
            while (text == "operator" && i + 1 < head.size() &&
                   (head[i + 1].text != "(" || word.text == text)) {
                const std::string& part = head[++i].text;
                word.text.append(isInWord(part[0]) ? " " : "").append(part);
            }
        }
    }
    return outer;
}

Scope routineNamedAt(Tokens head, std::size_t at) {
    Scope scope{Scope::Kind::routine, head[at].text, head[at].line};
    if (at > 0 && head[at - 1].text == "~") scope.name.insert(0, head[--at].text);
    for (; at >= 2 && head[at - 1].text == "::"; at -= 2) {
        scope.name.insert(0, head[at - 2].text + "::");
    }
    return scope;
}

bool isMacro(const std::string& name) {
    return std::ranges::none_of(name, [](char letter) { return letter >= 'a' && letter <= 'z'; });
}

// What a brace opens, after `head`.
Scope scopeAfter(Tokens head) {
    Scope scope{Scope::Kind::other, "", 0};
    for (std::size_t i = 0; i < head.size(); ++i) {
        const std::string& text = head[i].text;
        const std::string next = i + 1 < head.size() ? head[i + 1].text : "";
        const bool isRoutine = scope.kind == Scope::Kind::routine;
        if (text == "=") return {Scope::Kind::other, "", 0};
        if (isRoutine && isOneOf(text, {":", "->", "where", "requires"}) && !isMacro(scope.name))
            break;
        if (isOneOf(text,
                    {"namespace", "class", "struct", "union", "impl", "for", "trait", "mod"})) {
            scope = {Scope::Kind::holder, next, 0};
            for (; i + 3 < head.size() && head[i + 2].text == "::"; i += 2) {
                scope.name += "::" + head[i + 3].text;
            }
        } else if (text == "extern" && next.empty()) {
            scope = {Scope::Kind::holder, "", 0};
        } else if (next == "(" && isInWord(text[0]) && !(isRoutine && isMacro(text)) &&
                   !isOneOf(text, {"__attribute__", "alignas", "decltype", "noexcept", "throw",
                                   "const", "pub", "func"})) {
            scope = routineNamedAt(head, i);
        }
    }
    return scope;
}

// As in a default argument, or `Point() : x{0}`.
bool braceIsInExpression(Tokens head) {
    if (std::ranges::count(head, "(", &Token::text) > std::ranges::count(head, ")", &Token::text)) {
        return true;
    }
    const auto colon = std::ranges::adjacent_find(head, [](const Token& left, const Token& right) {
        return isOneOf(left.text, {")", "noexcept"}) && right.text == ":";
    });
    return colon != head.end() && !isOneOf(head.back().text, {")", "}"});
}

class BraceReader {
public:
    std::vector<RoutineText> read(const Outline& outline) {
        bool inDirective = false;
        for (std::uint32_t line = 1; line <= outline.lines.size(); ++line) {
            std::vector<Token> tokens;
            addTokens(outline, line, tokens);
            if (tokens.size() > 1 && tokens[0].text == "#" && isInWord(tokens[1].text[0]) &&
                !inDirective) {
                inDirective = true;
                takeDirective(tokens[1].text);
            }
            for (const Token& token : tokens) {
                if (!inDirective) take(token);
            }
            inDirective = inDirective && !tokens.empty() && tokens.back().text == "\\";
        }
        return std::move(nesting_.routines);
    }

private:
    // Each way of an #if may open the same brace.
    void takeDirective(const std::string& name) {
        if (name.starts_with("if")) atConditions_.emplace_back(nesting_.scopes, skipped_);
        if (atConditions_.empty()) return;
        if (name.starts_with("el")) std::tie(nesting_.scopes, skipped_) = atConditions_.back();
        if (name == "endif") atConditions_.pop_back();
    }

    // All that tells TEST(Parser, empty) from the next one is its arguments.
    void open() {
        Scope scope = scopeAfter(outermost(head_));
        if (scope.kind == Scope::Kind::routine && scope.name == head_.front().text &&
            isMacro(scope.name)) {
            for (const Token& token : Tokens(head_).subspan(1)) scope.name += token.text;
        }
        nesting_.open(std::move(scope));
    }

    void take(const Token& token) {
        const bool inBody =
            !nesting_.scopes.empty() && nesting_.scopes.back().kind != Scope::Kind::holder;
        if (token.text == "{" && (inBody || skipped_ > 0 || braceIsInExpression(head_))) {
            ++skipped_;
        } else if (skipped_ > 0) {
            if (token.text == "}" && --skipped_ == 0 && !inBody) head_.push_back(token);
        } else if (isOneOf(token.text, {"{", "}", ";"})) {
            if (token.text == "{") open();
            if (token.text == "}") nesting_.close(token.line);
            head_.clear();
        } else if (!inBody) {
            head_.push_back(token);
        }
    }

    Nesting nesting_;
    std::vector<Token> head_;  // since the last declaration
    int skipped_ = 0;          // braces that are open and make no scope
    std::vector<std::pair<std::vector<Scope>, int>> atConditions_;
};

// ---- Fortran and Ada

const std::string& textAt(Tokens tokens, std::size_t at) {
    static const std::string none;
    return at < tokens.size() ? tokens[at].text : none;
}

std::vector<RoutineText> readFortran(Tokens tokens) {
    const auto isUnit = [](std::string_view word) {
        return isOneOf(word, {"subroutine", "function", "program", "module", "submodule"});
    };
    Nesting nesting;
    bool inInterface = false;
    while (!tokens.empty()) {
        const std::uint32_t number = tokens[0].line;
        const auto end =
            std::ranges::find_if(tokens, [&](const Token& token) { return token.line != number; });
        Tokens line = tokens.first(end - tokens.begin());
        tokens = tokens.subspan(line.size());
        if (std::isdigit(line[0].text[0] & 0xff) != 0) line = line.subspan(1);  // a label

        const std::string& first = textAt(line, 0);
        if (first.starts_with("end")) {
            const std::string what = first == "end" ? textAt(line, 1) : first.substr(3);
            if (!inInterface && (what.empty() || isUnit(what))) nesting.close(number);
            if (what == "interface") inInterface = false;
            continue;
        }
        if (first == "interface" || textAt(line, 1) == "interface") inInterface = true;
        for (std::size_t i = line.size(); i-- > 1 && !inInterface;) {
            if (!isUnit(line[i - 1].text) || !isInWord(line[i].text[0])) continue;
            const bool holds = line[i - 1].text.ends_with("module");
            nesting.open(
                {holds ? Scope::Kind::holder : Scope::Kind::routine, line[i].text, number});
            break;
        }
    }
    return std::move(nesting.routines);
}

// Whether the unit whose name ends before `at` has its body here.
bool bodyFollows(Tokens tokens, std::size_t at) {
    for (int depth = 0; at < tokens.size(); ++at) {
        const std::string& text = tokens[at].text;
        depth += text == "(" ? 1 : text == ")" ? -1 : 0;
        if (depth < 0 || (depth == 0 && text == ";")) return false;
        if (depth == 0 && text == "is") {
            return !isOneOf(textAt(tokens, at + 1),
                            {"new", "abstract", "separate", "null", "(", "<"});
        }
    }
    return false;
}

std::vector<RoutineText> readAda(const Outline& outline, Tokens tokens) {
    const auto indent = [&](std::uint32_t line) {
        return outline.lines[line - 1].bare.find_first_not_of(' ');
    };
    Nesting nesting{"."};
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const Token& token = tokens[i];
        std::string name = textAt(tokens, i + 1);
        std::size_t after = i + 2;
        for (; textAt(tokens, after) == "."; after += 2) name += "." + textAt(tokens, after + 1);
        if (token.text == "end" && !nesting.scopes.empty()) {
            const Scope& scope = nesting.scopes.back();
            if (name == ";" ? indent(token.line) <= indent(scope.line)
                            : ("." + scope.name).ends_with("." + name)) {
                nesting.close(token.line);
            }
        } else if (isOneOf(token.text, {"procedure", "function", "entry", "body"}) &&
                   !name.empty() && bodyFollows(tokens, i + 1)) {
            const bool holds = token.text == "body" && textAt(tokens, i - 1) != "task";
            if (name == "(") name = "operator";
            nesting.open({holds ? Scope::Kind::holder : Scope::Kind::routine, name, token.line});
        }
    }
    return std::move(nesting.routines);
}

}  // namespace

Outline::Outline(const std::string& path, const std::vector<std::string>& text)
    : syntax(syntaxOf(path).value_or(Syntax::braces)), lines(splitComments(text, syntax)) {
    routines = syntax == Syntax::braces ? BraceReader().read(*this)
               : syntax == Syntax::ada  ? readAda(*this, allTokens(*this))
                                        : readFortran(allTokens(*this));
    std::ranges::stable_sort(routines, {}, &RoutineText::first);
}

const RoutineText* Outline::routineAround(std::uint32_t first, std::uint32_t last) const {
    const RoutineText* innermost = nullptr;
    for (const RoutineText& routine : routines) {
        if (routine.first <= first && last <= routine.last) innermost = &routine;
    }
    return innermost;
}

}  // namespace pca
