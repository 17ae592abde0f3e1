#include "analyzer/window/call_rows.h"

#include "analyzer/window/chart_rows.h"
#include "analyzer/window/moves.h"

namespace pca {

std::vector<ColumnFormat> CallRows::columns() const {
    std::vector<ColumnFormat> formats;
    for (const Column& column : answer_.chart->columns) formats.push_back(formatOf(column));
    return formats;
}

std::vector<Cell> CallRows::cells(std::size_t row) const {
    std::vector<Cell> cells;
    for (std::string& text : answer_.calls->rowAt(row).cells) cells.push_back({std::move(text)});
    return cells;
}

void CallRows::rowSelected(std::size_t row) {
    exploration_.selectCall(answer_.calls->rowAt(row).keys);
}

void CallRows::rowActivated(std::size_t /*row*/) {
    Moves(exploration_).openSelection();
}

}  // namespace pca
