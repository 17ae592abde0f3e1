#include "common/image/ada_names.h"

#include <algorithm>
#include <array>
#include <utility>

namespace pca {
namespace {

constexpr auto npos = std::string_view::npos;
constexpr std::string_view capitals = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

using Spelling = std::pair<std::string_view, std::string_view>;

constexpr std::array<Spelling, 19> operators{{
    {"Oabs", "abs"},  {"Oand", "and"},  {"Omod", "mod"},    {"Onot", "not"},  {"Oor", "or"},
    {"Orem", "rem"},  {"Oxor", "xor"},  {"Oeq", "="},       {"One", "/="},    {"Olt", "<"},
    {"Ole", "<="},    {"Ogt", ">"},     {"Oge", ">="},      {"Oadd", "+"},    {"Osubtract", "-"},
    {"Oconcat", "&"}, {"Odivide", "/"}, {"Omultiply", "*"}, {"Oexpon", "**"},
}};

constexpr std::array<Spelling, 2> elaborations{{
    {"___elabb", "'Elab_Body"},
    {"___elabs", "'Elab_Spec"},
}};

bool isDigit(char letter) {
    return letter >= '0' && letter <= '9';
}

// One of the parts between double underscores. Identifiers are in lower case, so capitals are
// GNAT's. Empty for a part that the source does not have.
std::string decodePart(std::string_view part) {
    if (part.empty() || isDigit(part.front())) return {};       // an overload's number
    if (part.front() == 'B' || part.front() == 'L') return {};  // an unnamed block or loop
    part = part.substr(0, part.find('X', 1));                   // nested in a package body

    const auto* const spelling = std::ranges::find(operators, part, &Spelling::first);
    if (spelling != operators.end()) return '"' + std::string(spelling->second) + '"';

    const std::size_t capital = part.find_first_of(capitals);
    if (capital == npos || capital == 0) return std::string(part);
    std::string name(part.substr(0, capital));
    const std::string_view suffix = part.substr(capital);

    if (name.ends_with('_') && suffix.size() > 1 && isDigit(suffix[1])) {
        name.pop_back();
        if (suffix.front() == 'E') return name;  // an entry's body
        if (suffix.front() == 'B') return name + "'Barrier";
    }
    // Tasks and their bodies; protected types, and their subprograms without and with the lock.
    constexpr std::array<std::string_view, 7> silent{"TK", "TKB", "TB", "T", "PT", "N", "P"};
    return std::ranges::count(silent, suffix) != 0 ? name : std::string(part);
}

}  // namespace

std::optional<std::string> decodeAda(std::string_view encoded) {
    constexpr std::string_view libraryLevel = "_ada_";
    if (encoded.starts_with(libraryLevel)) encoded.remove_prefix(libraryLevel.size());
    if (encoded.empty() || encoded.front() < 'a' || encoded.front() > 'z') return std::nullopt;

    std::string_view attribute;
    for (const auto& [suffix, spelling] : elaborations) {
        if (!encoded.ends_with(suffix)) continue;
        encoded.remove_suffix(suffix.size());
        attribute = spelling;
    }

    std::string name;
    for (std::size_t start = 0; start < encoded.size();) {
        const std::size_t end = std::min(encoded.find("__", start), encoded.size());
        const std::string part = decodePart(encoded.substr(start, end - start));
        if (!part.empty()) name.append(name.empty() ? "" : ".").append(part);
        start = end + 2;
    }
    return name.append(attribute);
}

}  // namespace pca
