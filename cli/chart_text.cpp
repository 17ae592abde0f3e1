#include "cli/chart_text.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "analyzer/chart/shorten.h"
#include "cli/tree_indents.h"
#include "common/base/printable.h"

namespace pca {
namespace {

constexpr std::size_t gutter = 2;
constexpr std::size_t longestBar = 40;
constexpr std::size_t shortestBar = 10;
constexpr std::size_t sourceBar = 5;
constexpr std::size_t shortestName = 12;

std::string barOf(const Row& row, std::size_t width, bool unicode) {
    constexpr std::array<std::string_view, 8> eighths{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
    const bool isFine = unicode && !row.idle && row.changes.empty();
    const std::size_t steps = isFine ? eighths.size() : 1;
    const std::size_t length = std::lround(row.bar * static_cast<double>(width * steps));
    std::string_view block = row.idle ? (unicode ? "░" : ".") : (unicode ? "█" : "#");
    if (!row.changes.empty()) {
        block = row.idle ? "." : row.changes.front().shown().amount() > 0 ? "+" : "-";
    }
    std::string bar;
    for (std::size_t i = 0; i < length / steps; ++i) bar += block;
    return bar.append(eighths.at(length % steps));
}

class TextTable {
public:
    // `indents` stand before the names, row by row.
    TextTable(const Chart& chart, std::vector<std::string> indents, const Terminal& terminal,
              bool withBars)
        : chart_(chart),
          indents_(std::move(indents)),
          terminal_(terminal),
          widths_(chart.columns.size()) {
        for (std::size_t column = 0; column < widths_.size(); ++column) {
            std::size_t& width = widths_[column];
            for (std::size_t i = 0; i < chart.rows.size(); ++i) {
                if (chart.rows[i].kind == Row::Kind::section) continue;
                const std::size_t indent =
                    kindOf(column) == Column::Kind::name ? displayWidth(indents_[i]) : 0;
                width = std::max(width, indent + displayWidth(chart.rows[i].cells[column]));
            }
            if (width > 0) width = std::max(width, chart.columns[column].title.size());
        }
        // In source and trees, bars stand before the text, whose right edge is ragged.
        const bool isSource = chart.request.kind == ChartKind::source;
        barBefore_ = widths_.size();
        if (isSource || chart.request.kind == ChartKind::tree) barBefore_ = widths_.size() - 2;
        const bool hasBars =
            std::ranges::any_of(chart.rows, [](const Row& row) { return row.bar > 0; });
        if (withBars && hasBars) barWidth_ = isSource ? sourceBar : shortestBar;
        const std::vector<std::size_t> wanted = widths_;
        fit();
        // A column that was dropped leaves room, which names need more than bars do.
        for (std::size_t i = 0; i < widths_.size() && excess() == 0; ++i) {
            if (kindOf(i) == Column::Kind::name && widths_[i] > 0)
                widths_[i] = std::min(wanted[i], widths_[i] + terminal.width - usedWidth());
        }
        if (barWidth_ > 0 && barBefore_ == widths_.size() && usedWidth() < terminal.width) {
            barWidth_ = std::min(longestBar, barWidth_ + terminal.width - usedWidth());
        }
    }

    void writeTo(std::string& text) const {
        Row titles;
        for (const Column& column : chart_.columns) titles.cells.push_back(column.title);
        text += lineOf(titles, "");
        for (std::size_t i = 0; i < chart_.rows.size(); ++i) {
            const Row& row = chart_.rows[i];
            text += row.kind == Row::Kind::section ? sectionOf(row) : lineOf(row, indents_[i]);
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
        if (chart_.request.kind == ChartKind::source && excess() > 0)
            barWidth_ = std::min(barWidth_, 1UL);
        narrow(source, 30);
        narrow(name, 48);
        narrow(detail, 16);
        narrow(name, chart_.request.kind == ChartKind::tree ? 48 : 24);
        drop(detail, 0);
        if (excess() > 0) barWidth_ = 0;
        narrow(source, 12);
        narrow(name, shortestName);
        drop(number, 1);
        narrow(name, 4);
        narrow(source, 4);
    }

    std::string cellOf(const Row& row, std::size_t column, const std::string& indent) const {
        const std::string& cell = row.cells[column];
        const std::size_t width = widths_[column];
        const bool fits = displayWidth(cell) <= width;
        if (kindOf(column) == Column::Kind::number) {
            return std::string(width - displayWidth(cell), ' ') + cell;
        }
        if (kindOf(column) == Column::Kind::name) {
            const std::size_t kept = std::min({width, shortestName, displayWidth(cell)});
            const std::string_view lead = lastColumns(indent, width - kept);
            return std::string(lead) + shorten(cell, width - displayWidth(lead));
        }
        if (fits || kindOf(column) != Column::Kind::source) return shorten(cell, width);
        return std::string(firstColumns(cell, width - 3)) + "...";
    }

    // A path needs the whole width.
    std::string sectionOf(const Row& row) const {
        const std::string amount = row.cells.front().empty() ? "" : ", " + row.cells.front();
        const std::size_t room = terminal_.width - std::min(terminal_.width, amount.size());
        return "\n" + shorten(row.cells.back(), room) + amount + "\n";
    }

    std::string lineOf(const Row& row, const std::string& indent) const {
        std::string line;
        const auto add = [&](const std::string& cell, std::size_t width) {
            line.append(cell).append(width + gutter - std::min(width, displayWidth(cell)), ' ');
        };
        for (std::size_t i = 0; i <= widths_.size(); ++i) {
            if (i == barBefore_ && barWidth_ > 0)
                add(barOf(row, barWidth_, terminal_.unicode), barWidth_);
            if (i < widths_.size() && widths_[i] > 0) add(cellOf(row, i, indent), widths_[i]);
        }
        line.erase(line.find_last_not_of(' ') + 1);
        if (excess() > 0) line = firstColumns(line, terminal_.width);
        return line + "\n";
    }

    const Chart& chart_;
    std::vector<std::string> indents_;
    const Terminal& terminal_;
    std::vector<std::size_t> widths_;  // 0 for a column that is left out
    std::size_t barWidth_ = 0;
    std::size_t barBefore_ = 0;
};

}  // namespace

std::string textOf(const Chart& chart, const Terminal& terminal, bool withBars) {
    std::string text;
    const auto addWrapped = [&](const std::string& paragraph) {
        for (const std::string& line : wrap(paragraph, terminal.width)) text += line + "\n";
    };
    addWrapped(chart.heading.title);
    std::ranges::for_each(chart.heading.notes, addWrapped);
    TreeIndents indents = indentTree(chart.rows, terminal);
    addWrapped(indents.legend);
    if (!text.empty()) text += "\n";
    if (chart.rows.empty()) return text + "(no rows)\n";
    TextTable(chart, std::move(indents.byRow), terminal, withBars).writeTo(text);
    return text;
}

}  // namespace pca
