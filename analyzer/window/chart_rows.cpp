#include "analyzer/window/chart_rows.h"

#include <algorithm>

namespace pca {
namespace {

ColumnFormat formatOf(const Column& column) {
    switch (column.kind) {
        case Column::Kind::number: return {.title = column.title, .align = Align::right};
        case Column::Kind::name: return {.title = column.title, .stretch = 5};
        case Column::Kind::detail: return {.title = column.title, .stretch = 2};
        case Column::Kind::source: break;
    }
    return {.title = column.title, .face = Face::mono, .stretch = 12, .scrolls = true};
}

}  // namespace

std::vector<ColumnFormat> ChartRows::columns() const {
    std::vector<ColumnFormat> formats;
    for (const Column& column : chart().columns) formats.push_back(formatOf(column));
    return formats;
}

std::size_t ChartRows::rowCount() const {
    return exploration_.chart() ? chart().rows.size() : 0;
}

std::vector<Cell> ChartRows::cells(std::size_t row) const {
    const Row& shown = chart().rows.at(chartRowAt(row));
    std::vector<Cell> cells;
    for (std::size_t column = 0; column < chart().columns.size(); ++column) {
        const bool faint = shown.idle || shown.kind != Row::Kind::item ||
                           chart().columns[column].kind == Column::Kind::detail;
        cells.push_back({shown.cells.at(column), faint ? Ink::faintText : Ink::text});
    }
    return cells;
}

std::size_t ChartRows::firstColumn(Column::Kind kind) const {
    return std::ranges::find(chart().columns, kind, &Column::kind) - chart().columns.begin();
}

Cell ChartRows::barOf(std::size_t row) const {
    const Row& shown = chart().rows.at(chartRowAt(row));
    return {.bar = shown.bar, .barInk = shown.idle ? Ink::lightBar : Ink::bar};
}

std::vector<ColumnFormat> HistogramRows::columns() const {
    std::vector<ColumnFormat> formats = ChartRows::columns();
    formats.insert(formats.begin() + firstColumn(Column::Kind::name), {.stretch = 3});
    return formats;
}

std::vector<Cell> HistogramRows::cells(std::size_t row) const {
    std::vector<Cell> cells = ChartRows::cells(row);
    cells.insert(cells.begin() + firstColumn(Column::Kind::name), barOf(row));
    return cells;
}

SourceRows::SourceRows(Exploration& exploration, RowView& view)
    : ChartRows(exploration, view),
      ofCoverage_(chart().heading.coverage() != nullptr),
      hottest_(hottestLine(chart())) {
    const std::vector<Row>& rows = chart().rows;
    if (std::ranges::count(rows, Row::Kind::section, &Row::kind) == 1) {
        module_ = std::ranges::find(rows, Row::Kind::section, &Row::kind)->keys.at(0)->label;
    }
}

std::vector<ColumnFormat> SourceRows::columns() const {
    std::vector<ColumnFormat> formats = ChartRows::columns();
    // The row that names the module may have scrolled out of sight.
    if (module_) formats.at(firstColumn(Column::Kind::source)).title = *module_;
    if (!ofCoverage_) formats.insert(formats.begin(), {.stretch = 1});
    return formats;
}

std::vector<Cell> SourceRows::cells(std::size_t row) const {
    std::vector<Cell> cells = ChartRows::cells(row);
    if (ofCoverage_) return cells;
    Cell mark = barOf(row);
    if (row == hottest_) mark.barInk = Ink::hot;
    cells.insert(cells.begin(), mark);
    return cells;
}

Ink SourceRows::paper(std::size_t row) const {
    const std::optional<LineMark>& mark = chart().rows.at(row).mark;
    if (!ofCoverage_ || !mark) return Ink::paper;
    switch (mark->state) {
        case LineMark::State::uncovered: return Ink::uncovered;
        case LineMark::State::partlyCovered: return Ink::partlyCovered;
        case LineMark::State::accepted: return Ink::accepted;
        default: return Ink::paper;
    }
}

}  // namespace pca
