#include "analyzer/window/tree_rows.h"

#include <algorithm>

namespace pca {

TreeRows::TreeRows(Exploration& exploration, RowView& view)
    : ChartRows(exploration, view), open_(chart().rows.size()) {
    if (chart().hottestRow) open_[*chart().hottestRow] = true;
    TreeRows::reveal(chart().hottestRow.value_or(0));
}

std::size_t TreeRows::reveal(std::size_t chartRow) {
    for (std::size_t row = 0; row < chartRow; ++row) {
        const std::size_t last = row + chart().rows[row].descendants;
        if (last >= chartRow) {
            open_[row] = true;
        } else {
            row = last;
        }
    }
    listShownRows();
    return std::ranges::lower_bound(shown_, chartRow) - shown_.begin();
}

void TreeRows::listShownRows() {
    shown_.clear();
    for (std::size_t row = 0; row < open_.size(); ++row) {
        shown_.push_back(row);
        if (!open_[row]) row += chart().rows[row].descendants;
    }
}

std::vector<ColumnFormat> TreeRows::columns() const {
    std::vector<ColumnFormat> formats = ChartRows::columns();
    ColumnFormat& names = formats.at(firstColumn(Column::Kind::name));
    names.stretch = 9;
    names.scrolls = true;
    formats.insert(formats.begin(), {.stretch = 1});
    return formats;
}

std::vector<Cell> TreeRows::cells(std::size_t row) const {
    const Row& node = chart().rows.at(shown_.at(row));
    std::vector<Cell> cells = ChartRows::cells(row);
    Cell& name = cells.at(firstColumn(Column::Kind::name));
    name.depth = static_cast<int>(node.depth);
    name.expander = node.descendants == 0 ? Expander::leaf
                    : open_[shown_[row]]  ? Expander::open
                                          : Expander::closed;
    cells.insert(cells.begin(), barOf(row));
    return cells;
}

// Opening what is open goes down to its first callee, and closing what is closed up to its caller.
void TreeRows::rowExpanded(std::size_t row, bool open) {
    const std::size_t index = shown_.at(row);
    const Row& node = chart().rows[index];
    if (node.descendants > 0 && open_[index] != open) {
        open_[index] = open;
        listShownRows();
    } else if (open && node.descendants > 0) {
        ++row;
    } else if (!open) {
        while (row > 0 && node.depth > 0 && chart().rows[shown_[row]].depth >= node.depth) --row;
    }
    view().select(row);
    rowSelected(row);
}

}  // namespace pca
