// Histograms, tables, source, trees and lists in files: any chart of columns and rows.
#include <cmath>
#include <numeric>
#include <set>

#include "analyzer/draw/captions.h"
#include "analyzer/draw/picture.h"

namespace pca {
namespace {

Colour colourOfBar(const Row& row) {
    if (row.changes.empty()) return row.idle ? palette::muted : palette::bar;
    const Difference& change = row.changes[0].shown();
    return !change.isReal() ? palette::muted : change.amount() > 0 ? palette::hot : palette::bar;
}

std::optional<Colour> tintOf(const Row& row) {
    if (row.kind == Row::Kind::section) return palette::heading;
    if (row.role == Row::Role::routine) return palette::selection;
    if (!row.mark) return std::nullopt;
    switch (row.mark->state) {
        case LineMark::State::uncovered: return palette::uncovered;
        case LineMark::State::partlyCovered: return palette::partlyCovered;
        case LineMark::State::accepted: return palette::lightRule;
        default: return std::nullopt;
    }
}

class RowsPicture : public Picture {
public:
    using Picture::Picture;

    void draw(Canvas& canvas) const override {
        canvas.fill(titles_, palette::heading);
        canvas.fill({titles_.x, titles_.bottom() - 1, titles_.width, 1}, palette::muted);
        for (std::size_t column = 0; column < places_.size(); ++column) {
            writeText(canvas, cellArea(titles_, column),
                      {chart().columns[column].title, palette::faintText, Lettering::plain,
                       placeOf(column)});
        }
        for (std::size_t row = down().first; row < down().end(); ++row) drawRow(canvas, row);
    }

private:
    Column::Kind kindOf(std::size_t column) const { return chart().columns[column].kind; }
    bool isSource() const { return chart().request.kind == ChartKind::source; }

    Caption::Place placeOf(std::size_t column) const {
        return kindOf(column) == Column::Kind::number ? Caption::Place::right
                                                      : Caption::Place::left;
    }
    Lettering letteringOf(std::size_t column) const {
        return kindOf(column) == Column::Kind::source ? Lettering::fixed : Lettering::plain;
    }
    int indentOf(const Row& row, std::size_t column) const {
        return kindOf(column) == Column::Kind::name ? static_cast<int>(row.depth) * indent_ : 0;
    }
    Rect cellArea(Rect line, std::size_t column) const {
        return Rect{places_[column].x, line.y, places_[column].width, line.height}.inset(pad_, 0);
    }

    // Columns keep their places from page to page.
    Body arrange(const Canvas& canvas, Rect area) override {
        const int line = canvas.lineHeight();
        pad_ = line / 2;
        titles_ = area.takeTop(line * 3 / 2);
        if (places_.empty()) placeColumns(canvas, area);
        return {area, chart().rows.size(), isSource() ? line * 9 / 8 : line * 5 / 4};
    }

    // Measuring is slow, so only a few of the longest cells are. Digits are all as wide.
    int widestCell(const Canvas& canvas, std::size_t column) const {
        constexpr std::size_t mostMeasured = 200;
        std::set<std::tuple<std::size_t, int, std::string>, std::greater<>> longest;
        for (const Row& row : chart().rows) {
            std::string cell = row.cells[column];
            if (row.kind == Row::Kind::section || cell.empty()) continue;
            std::ranges::replace_if(
                cell, [](char c) { return c >= '1' && c <= '9'; }, '0');
            const int indent = indentOf(row, column);
            longest.emplace(cell.size() + indent / pad_, indent, cell);
            if (longest.size() > mostMeasured) longest.erase(std::prev(longest.end()));
        }
        int widest = 0;
        for (const auto& [size, indent, cell] : longest) {
            widest = std::max(widest, indent + canvas.widthOf(cell, letteringOf(column)));
        }
        return widest;
    }

    std::vector<int> wantedWidths(const Canvas& canvas) const {
        std::vector<int> widths;
        for (std::size_t column = 0; column < chart().columns.size(); ++column) {
            const int widest = widestCell(canvas, column);
            const int title = canvas.widthOf(chart().columns[column].title, Lettering::plain);
            widths.push_back(widest == 0 ? 0 : std::max(widest, title) + 2 * pad_);
        }
        return widths;
    }

    void placeColumns(const Canvas& canvas, Rect area) {
        const std::vector<Row>& rows = chart().rows;
        const int line = canvas.lineHeight();
        std::size_t deepest = 1;
        for (const Row& row : rows) deepest = std::max(deepest, row.depth);
        indent_ = std::clamp(area.width * 3 / 10 / static_cast<int>(deepest), 1, line);

        const ChartKind kind = chart().request.kind;
        const bool hasBars = kind != ChartKind::table &&
                             !(isSource() && chart().heading.coverage() != nullptr) &&
                             std::ranges::any_of(rows, [](const Row& row) { return row.bar > 0; });
        int bars = !hasBars ? 0 : kind == ChartKind::histogram ? 12 * line : 5 * line;
        std::vector<int> widths = wantedWidths(canvas);
        const auto spare = [&] {
            return area.width - bars - std::accumulate(widths.begin(), widths.end(), 0);
        };
        const auto narrow = [&](Column::Kind which, int least) {
            for (int most = area.width; most >= least && spare() < 0; most -= pad_) {
                for (std::size_t i = 0; i < widths.size(); ++i) {
                    if (kindOf(i) == which) widths[i] = std::min(widths[i], most);
                }
            }
        };
        narrow(Column::Kind::detail, 10 * line);
        narrow(Column::Kind::source, 20 * line);
        narrow(Column::Kind::name, 8 * line);
        narrow(Column::Kind::detail, 0);
        if (spare() < 0) bars = 0;
        narrow(Column::Kind::source, 8 * line);
        if (bars > 0 && kind == ChartKind::histogram) bars += std::clamp(spare(), 0, 14 * line);

        const std::size_t barsBefore =
            kind != ChartKind::histogram
                ? 0
                : std::ranges::find(chart().columns, Column::Kind::name, &Column::kind) -
                      chart().columns.begin();
        for (std::size_t column = 0; column < widths.size(); ++column) {
            if (column == barsBefore) bars_ = area.takeLeft(bars);
            places_.push_back(area.takeLeft(widths[column]));
        }
        if (!places_.empty() && kindOf(places_.size() - 1) != Column::Kind::number) {
            places_.back().width += area.width;
        }
    }

    void drawRow(Canvas& canvas, std::size_t index) const {
        const Row& row = chart().rows[index];
        const Rect line = lineArea(index);
        if (const std::optional<Colour> tint = tintOf(row)) {
            canvas.fill(line, *tint);
        } else if (chart().request.disassemble && row.kind == Row::Kind::item) {
            canvas.fill(line, palette::heading);
        } else if (index % 2 == 1 && !isSource()) {
            canvas.fill(line, palette::stripe);
        }
        if (row.kind == Row::Kind::section) {
            const std::string amount = row.cells.front().empty() ? "" : ", " + row.cells.front();
            return writeName(canvas, line.inset(pad_, 0),
                             {row.cells.back() + amount, palette::text, Lettering::bold});
        }
        Rect bar = Rect{bars_.x, line.y, bars_.width, line.height}.inset(pad_, pad_ / 2);
        bar.width = static_cast<int>(std::ceil(std::max(0, bar.width) * std::min(row.bar, 1.0)));
        if (!bar.isEmpty()) canvas.fill(bar, colourOfBar(row));

        for (std::size_t column = 0; column < places_.size(); ++column) {
            Rect area = cellArea(line, column);
            area.takeLeft(std::min(indentOf(row, column), area.width / 2));
            const bool isFaint = row.idle || kindOf(column) == Column::Kind::detail ||
                                 row.kind == Row::Kind::rest || row.kind == Row::Kind::gap;
            const Caption caption{row.cells[column], isFaint ? palette::faintText : palette::text,
                                  letteringOf(column), placeOf(column)};
            (kindOf(column) == Column::Kind::source ? writeText : writeName)(canvas, area, caption);
        }
    }

    Rect titles_;
    Rect bars_;
    std::vector<Rect> places_;  // by column
    int pad_ = 0;
    int indent_ = 0;
};

}  // namespace

std::unique_ptr<Picture> rowsPicture(const Chart& chart) {
    return std::make_unique<RowsPicture>(chart);
}

}  // namespace pca
