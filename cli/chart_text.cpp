#include "cli/chart_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "analyzer/chart/shorten.h"
#include "common/base/printable.h"

namespace pca {
namespace {

constexpr std::size_t gutter = 2;
constexpr std::size_t longestBar = 40;
constexpr std::size_t shortestBar = 10;
constexpr std::size_t sourceBar = 5;
constexpr std::size_t leastName = 24;  // what a name keeps of an indented cell

std::string barOf(const Row& row, std::size_t width, bool unicode) {
    constexpr std::array<std::string_view, 8> eighths{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
    const bool isFine = unicode && !row.idle;
    const std::size_t steps = isFine ? eighths.size() : 1;
    const std::size_t length = std::lround(row.bar * static_cast<double>(width * steps));
    const std::string_view block = row.idle ? (unicode ? "░" : ".") : (unicode ? "█" : "#");
    std::string bar;
    for (std::size_t i = 0; i < length / steps; ++i) bar += block;
    return bar.append(eighths.at(length % steps));
}

class TextTable {
public:
    TextTable(const Chart& chart, const Terminal& terminal, bool withBars)
        : chart_(chart), terminal_(terminal), widths_(chart.columns.size()) {
        for (const Row& row : chart.rows) deepest_ = std::max(deepest_, row.depth);
        for (std::size_t i = 0; i < widths_.size(); ++i) {
            for (const Row& row : chart.rows) {
                if (row.kind == Row::Kind::section) continue;
                const std::size_t indent = kindOf(i) == Column::Kind::name ? 2 * row.depth : 0;
                widths_[i] = std::max(widths_[i], indent + displayWidth(row.cells[i]));
            }
            if (kindOf(i) == Column::Kind::name) widestIndented_ = widths_[i];
            if (widths_[i] > 0) widths_[i] = std::max(widths_[i], chart.columns[i].title.size());
        }
        // In source and trees, bars stand before the text, whose right edge is ragged.
        const bool isSource = chart.request.kind == ChartKind::source;
        barBefore_ = widths_.size();
        if (isSource || chart.request.kind == ChartKind::tree) barBefore_ = widths_.size() - 2;
        if (withBars) barWidth_ = isSource ? sourceBar : shortestBar;
        fit();
        if (barWidth_ > 0 && barBefore_ == widths_.size() && usedWidth() < terminal.width) {
            barWidth_ = std::min(longestBar, barWidth_ + terminal.width - usedWidth());
        }
    }

    void writeTo(std::string& text) const {
        Row titles;
        for (const Column& column : chart_.columns) titles.cells.push_back(column.title);
        text += lineOf(titles);
        for (const Row& row : chart_.rows) {
            text += row.kind == Row::Kind::section ? sectionOf(row) : lineOf(row);
        }
    }

private:
    Column::Kind kindOf(std::size_t column) const { return chart_.columns[column].kind; }

    std::size_t usedWidth() const {
        std::size_t used = barWidth_ > 0 ? barWidth_ + gutter : 0;
        for (const std::size_t width : widths_) used += width > 0 ? width + gutter : 0;
        return used - std::min(used, gutter);
    }

    std::size_t excess() const { return usedWidth() - std::min(usedWidth(), terminal_.width); }

    // Takes from the widest columns of one kind, down to `least`.
    void narrow(Column::Kind kind, std::size_t least) {
        for (std::size_t i = 0; i < widths_.size(); ++i) {
            if (kindOf(i) == kind) widths_[i] = std::min(widths_[i], terminal_.width);
        }
        while (excess() > 0) {
            std::size_t* widest = nullptr;
            for (std::size_t i = 0; i < widths_.size(); ++i) {
                if (kindOf(i) == kind && widths_[i] > (widest != nullptr ? *widest : least)) {
                    widest = &widths_[i];
                }
            }
            if (widest == nullptr) return;
            --*widest;
        }
    }

    void drop(Column::Kind kind, std::size_t keeping) {
        for (std::size_t i = widths_.size(); i-- > keeping && excess() > 0;) {
            if (kindOf(i) == kind) widths_[i] = 0;
        }
    }

    // What matters least gives way first.
    void fit() {
        using enum Column::Kind;
        narrow(detail, 24);
        narrow(source, 60);
        if (chart_.request.kind == ChartKind::source && excess() > 0) barWidth_ = 0;
        narrow(source, 30);
        narrow(name, 48);
        narrow(detail, 16);
        narrow(name, leastName);
        drop(detail, 0);
        if (excess() > 0) barWidth_ = 0;
        narrow(source, 12);
        narrow(name, 12);
        drop(number, 1);
        narrow(name, 4);
        narrow(source, 4);
    }

    // Two columns a level if that leaves room for names, else one, and beyond that the depth in
    // figures.
    std::string indented(const Row& row, const std::string& name, std::size_t width) const {
        const bool fits = widestIndented_ <= width;
        const std::size_t room = fits ? width : width - std::min(width, leastName);
        const std::size_t step = 2 * deepest_ <= room ? 2 : 1;
        std::string lead(std::min(step * row.depth, room), ' ');
        if (step * row.depth > room) {
            const std::string number = fmt::format("{}: ", row.depth);
            lead.resize(lead.size() - std::min(lead.size(), number.size()));
            lead += number;
        }
        return lead + shorten(name, width - std::min(width, lead.size()));
    }

    std::string cellOf(const Row& row, std::size_t column) const {
        const std::string& cell = row.cells[column];
        const std::size_t width = widths_[column];
        const bool fits = displayWidth(cell) <= width;
        if (kindOf(column) == Column::Kind::number) {
            return std::string(width - displayWidth(cell), ' ') + cell;
        }
        if (kindOf(column) == Column::Kind::name && row.depth > 0)
            return indented(row, cell, width);
        if (fits || kindOf(column) != Column::Kind::source) return shorten(cell, width);
        return std::string(firstColumns(cell, width - 3)) + "...";
    }

    // A path needs the whole width.
    std::string sectionOf(const Row& row) const {
        const std::string amount = row.cells.front().empty() ? "" : ", " + row.cells.front();
        const std::size_t room = terminal_.width - std::min(terminal_.width, amount.size());
        return "\n" + shorten(row.cells.back(), room) + amount + "\n";
    }

    std::string lineOf(const Row& row) const {
        std::string line;
        const auto add = [&](const std::string& cell, std::size_t width) {
            line.append(cell).append(width + gutter - std::min(width, displayWidth(cell)), ' ');
        };
        for (std::size_t i = 0; i <= widths_.size(); ++i) {
            if (i == barBefore_ && barWidth_ > 0)
                add(barOf(row, barWidth_, terminal_.unicode), barWidth_);
            if (i < widths_.size() && widths_[i] > 0) add(cellOf(row, i), widths_[i]);
        }
        line.erase(line.find_last_not_of(' ') + 1);
        if (excess() > 0) line = firstColumns(line, terminal_.width);
        return line + "\n";
    }

    const Chart& chart_;
    const Terminal& terminal_;
    std::vector<std::size_t> widths_;  // 0 for a column that is left out
    std::size_t barWidth_ = 0;
    std::size_t barBefore_ = 0;
    std::size_t deepest_ = 0;
    std::size_t widestIndented_ = 0;
};

}  // namespace

std::string textOf(const Chart& chart, const Terminal& terminal, bool withBars) {
    std::string text;
    const auto addWrapped = [&](const std::string& paragraph) {
        for (const std::string& line : wrap(paragraph, terminal.width)) text += line + "\n";
    };
    addWrapped(chart.heading.title);
    std::ranges::for_each(chart.heading.notes, addWrapped);
    if (!text.empty()) text += "\n";
    if (chart.rows.empty()) return text + "(no rows)\n";
    TextTable(chart, terminal, withBars).writeTo(text);
    return text;
}

}  // namespace pca
