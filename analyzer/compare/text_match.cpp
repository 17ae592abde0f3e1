#include "analyzer/compare/text_match.h"

#include <algorithm>
#include <dtl/dtl.hpp>
#include <numeric>
#include <span>
#include <unordered_map>

namespace pca {
namespace {

// The share of the longer line that both begin or end with.
double likenessOf(std::string_view one, std::string_view other) {
    const auto start = std::ranges::mismatch(one, other).in1 - one.begin();
    const auto end =
        std::mismatch(one.rbegin(), one.rend() - start, other.rbegin(), other.rend() - start)
            .first -
        one.rbegin();
    return static_cast<double>(start + end) /
           static_cast<double>(std::max({one.size(), other.size(), std::size_t{1}}));
}

// Within one replaced passage, whose new lines follow the line `passed`. The order stays.
void pairAlike(std::span<const std::string> before, std::span<const std::string> after,
               std::uint32_t passed, std::span<std::uint32_t> numbers) {
    constexpr std::size_t farthest = 50;
    constexpr double leastLikeness = 0.6;
    std::size_t next = 0;
    for (std::size_t i = 0; i < before.size(); ++i) {
        double best = leastLikeness;
        for (std::size_t j = next; j < std::min(after.size(), next + farthest); ++j) {
            const double likeness = likenessOf(unindented(before[i]), unindented(after[j]));
            if (likeness <= best) continue;
            best = likeness;
            numbers[i] = passed + j + 1;
        }
        if (numbers[i] != 0) next = numbers[i] - passed;
    }
}

}  // namespace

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
        const std::size_t first = numbers.size();
        numbers.resize(first + deleted);
        if (deleted == added) {
            std::iota(numbers.begin() + static_cast<std::ptrdiff_t>(first), numbers.end(),
                      passed + 1);
        } else {
            pairAlike(std::span(before).subspan(first, deleted),
                      std::span(after).subspan(passed, added), passed,
                      std::span(numbers).subspan(first));
        }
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
