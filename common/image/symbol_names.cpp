#include "common/image/symbol_names.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <optional>
#include <string>

#include "common/base/release_with.h"
#include "common/image/ada_names.h"

// Or libiberty declares a basename() that conflicts with glibc's.
#define HAVE_DECL_BASENAME 1
#include <libiberty/demangle.h>

namespace pca {
namespace {

constexpr auto npos = std::string_view::npos;
using Demangled = Owned<char, std::free>;

RoutineName named(std::string_view name, Language language, std::string_view signature = {}) {
    return {.name = std::string(name), .signature = std::string(signature), .language = language};
}

bool isNumber(std::string_view text) {
    return !text.empty() && text.find_first_not_of("0123456789") == npos;
}

// An OpenMP region (main._omp_fn.0) is no clone: it is other code than its host's.
std::string_view withoutCloneSuffixes(std::string_view symbol) {
    constexpr std::array<std::string_view, 11> kinds{
        "cold",   "isra",     "constprop",  "part",  "__part",     "llvm",
        "__uniq", "lto_priv", "localalias", "clone", "specialized"};
    for (std::size_t dot = symbol.rfind('.'); dot != npos && dot > 0; dot = symbol.rfind('.')) {
        const std::string_view suffix = symbol.substr(dot + 1);
        const std::string_view rest = symbol.substr(0, dot);
        if (isNumber(suffix) ? rest.ends_with("._omp_fn")
                             : std::ranges::count(kinds, suffix) == 0) {
            break;
        }
        symbol = rest;
    }
    return symbol;
}

std::optional<RoutineName> decodeRust(std::string_view symbol) {
    const Demangled name(rust_demangle(std::string(symbol).c_str(), DMGL_NO_OPTS));
    if (!name) return std::nullopt;
    return named(name.get(), Language::rust);
}

// Where the last parenthesised group opens, if only qualifiers follow it.
std::size_t startOfSignature(std::string_view text) {
    const std::size_t close = text.rfind(')');
    if (close == npos || text.find_first_of(":>}", close) != npos) return text.size();
    int depth = 0;
    for (std::size_t i = close; i > 0; --i) {
        if (text[i] == ')') ++depth;
        if (text[i] == '(' && --depth == 0) return i;
    }
    return text.size();
}

std::optional<RoutineName> decodeCpp(std::string_view symbol) {
    const std::string mangled(symbol.substr(0, symbol.find('.')));
    const Demangled demangled(
        cplus_demangle_v3(mangled.c_str(), DMGL_PARAMS | DMGL_ANSI | DMGL_RET_DROP));
    if (!demangled) return std::nullopt;
    std::string text = demangled.get();
    for (std::size_t tag = text.find("[abi:"); tag != npos; tag = text.find("[abi:", tag)) {
        text.erase(tag, std::min(text.find(']', tag), text.size()) - tag + 1);
    }
    const std::size_t signature = startOfSignature(text);
    return named(text.substr(0, signature).append(symbol.substr(mangled.size())), Language::cpp,
                 text.substr(signature));
}

std::optional<RoutineName> decodeFortran(std::string_view symbol, Language likely) {
    constexpr std::string_view separator = "_MOD_";
    const std::size_t middle = symbol.find(separator, 2);
    if (symbol.starts_with("__") && middle != npos) {
        std::string name(symbol.substr(2));
        return named(name.replace(middle - 2, separator.size(), "::"), Language::fortran);
    }
    if (symbol == "MAIN__") return named("MAIN", Language::fortran);
    if (likely == Language::fortran && symbol.ends_with('_') && !symbol.starts_with('_')) {
        return named(symbol.substr(0, symbol.size() - 1), Language::fortran);
    }
    return std::nullopt;
}

}  // namespace

RoutineName decodeSymbol(std::string_view symbol, Language likely) {
    if (likely == Language::go && symbol.find('.') != npos) {
        constexpr std::string_view assemblyAbi = ".abi0";
        if (symbol.ends_with(assemblyAbi)) symbol.remove_suffix(assemblyAbi.size());
        return named(symbol, Language::go);
    }
    symbol = withoutCloneSuffixes(symbol);
    if (symbol.starts_with("_R") || symbol.starts_with("_Z")) {
        // Rust's older encoding is also valid C++, so it is tried first.
        if (auto routine = decodeRust(symbol)) return *routine;
        if (auto routine = decodeCpp(symbol)) return *routine;
    }
    if (auto routine = decodeFortran(symbol, likely)) return *routine;
    if (likely == Language::ada) {
        if (auto name = decodeAda(symbol)) return named(*name, Language::ada);
    }
    return named(symbol, Language::unknown);
}

}  // namespace pca
