#include "analyzer/compare/text_match.h"

#include <algorithm>
#include <dtl/dtl.hpp>
#include <string_view>
#include <unordered_map>

namespace pca {

std::string_view unindented(std::string_view line) {
    return line.substr(std::min(line.find_first_not_of(' '), line.size()));
}

std::vector<std::uint32_t> matchLines(const std::vector<std::string>& before,
                                      const std::vector<std::string>& after) {
    std::unordered_map<std::string_view, std::uint32_t> known;
    const auto codesOf = [&](const std::vector<std::string>& lines) {
        std::vector<std::uint32_t> codes;
        for (const std::string& line : lines)
            codes.push_back(known.try_emplace(unindented(line), known.size()).first->second);
        return codes;
    };
    dtl::Diff<std::uint32_t> diff(codesOf(before), codesOf(after));
    diff.compose();

    std::vector<std::uint32_t> numbers;
    std::uint32_t passed = 0;  // lines of `after`
    std::uint32_t deleted = 0;
    std::uint32_t added = 0;
    const auto closeHunk = [&] {
        for (std::uint32_t i = 1; i <= deleted; ++i)
            numbers.push_back(deleted == added ? passed + i : 0);
        passed += added;
        deleted = added = 0;
    };
    for (const auto& [code, edit] : diff.getSes().getSequence()) {
        if (edit.type == dtl::SES_COMMON) {
            closeHunk();
            numbers.push_back(++passed);
        } else {
            ++(edit.type == dtl::SES_ADD ? added : deleted);
        }
    }
    closeHunk();
    return numbers;
}

}  // namespace pca
