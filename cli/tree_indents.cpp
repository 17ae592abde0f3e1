#include "cli/tree_indents.h"

#include <fmt/core.h>

#include <algorithm>

namespace pca {
namespace {

constexpr std::size_t step = 2;

struct Guides {
    const char* branch;
    const char* lastBranch;
    const char* passing;
};
constexpr Guides unicodeGuides{"├ ", "└ ", "│ "};
constexpr Guides asciiGuides{"+ ", "\\ ", "| "};

std::vector<std::string> forksOnly(const std::vector<Row>& rows, const Guides& guides,
                                   std::size_t mostForks) {
    struct Level {
        std::string below;  // the lead of what follows under this row
        std::size_t forks = 0;
    };
    std::vector<Level> path{{}};
    std::vector<std::string> leads(rows.size());
    for (std::size_t i = 0; i < rows.size() && rows[i].kind == Row::Kind::item; ++i) {
        const Row& row = rows[i];
        const std::size_t next = i + row.descendants + 1;
        const bool isFirst = i == 0 || rows[i - 1].depth < row.depth;
        const bool isLast =
            next == rows.size() || rows[next].depth < row.depth || rows[next].kind != row.kind;
        path.resize(row.depth + 1);
        Level level = path.back();
        leads[i] = level.below;
        if (!(isFirst && isLast) && ++level.forks <= mostForks) {
            leads[i] += isLast ? guides.lastBranch : guides.branch;
            level.below += isLast ? "  " : guides.passing;
        }
        if (level.forks > mostForks) leads[i] += fmt::format("{}: ", row.depth);
        path.push_back(std::move(level));
    }
    return leads;
}

}  // namespace

TreeIndents indentTree(const std::vector<Row>& rows, const Terminal& terminal) {
    const std::size_t room = terminal.width / 3;
    TreeIndents indents;
    if (std::ranges::all_of(rows, [&](const Row& row) { return step * row.depth <= room; })) {
        for (const Row& row : rows) indents.byRow.emplace_back(step * row.depth, ' ');
        return indents;
    }
    return {forksOnly(rows, terminal.unicode ? unicodeGuides : asciiGuides, room / step),
            "Only forks are indented: a row with no branch mark continues the row above."};
}

}  // namespace pca
