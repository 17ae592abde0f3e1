// The call tree, whose rows open and close. It starts with the way to the hottest row open.
#pragma once

#include "analyzer/window/chart_rows.h"

namespace pca {

class TreeRows : public ChartRows {
public:
    TreeRows(Exploration& exploration, RowView& view);

    std::size_t reveal(std::size_t chartRow) override;

    std::vector<ColumnFormat> columns() const override;
    std::size_t rowCount() const override { return shown_.size(); }
    std::vector<Cell> cells(std::size_t row) const override;
    void rowExpanded(std::size_t row, bool open) override;

private:
    std::size_t chartRowAt(std::size_t row) const override { return shown_.at(row); }
    void listShownRows();

    std::vector<bool> open_;          // by row of the chart
    std::vector<std::size_t> shown_;  // rows of the chart, ascending
};

}  // namespace pca
