// A chart as the rows of a RowView. By itself this is the table; the other charts add to it.
#pragma once

#include "analyzer/window/exploration.h"
#include "common/motif/row_view.h"

namespace pca {

class ChartRows : public Rows {
public:
    // Serves the exploration's present chart, and must be replaced when that changes.
    ChartRows(Exploration& exploration, RowView& view) : exploration_(exploration), view_(view) {}

    // Where a row of the chart is in the view, after making sure that it is there.
    virtual std::size_t reveal(std::size_t chartRow) { return chartRow; }

    std::vector<ColumnFormat> columns() const override;
    std::size_t rowCount() const override;
    std::vector<Cell> cells(std::size_t row) const override;
    std::string notice() const override { return exploration_.notice(); }
    void rowSelected(std::size_t row) override { exploration_.select(chartRowAt(row)); }
    void rowActivated(std::size_t) override { exploration_.openSelection(); }

protected:
    virtual std::size_t chartRowAt(std::size_t row) const { return row; }

    const Chart& chart() const { return *exploration_.chart(); }
    RowView& view() const { return view_; }
    std::size_t firstColumn(Column::Kind kind) const;  // the number of columns if there is none
    Cell barOf(std::size_t row) const;

private:
    Exploration& exploration_;
    RowView& view_;
};

// With a bar for each row.
class HistogramRows : public ChartRows {
public:
    using ChartRows::ChartRows;

    std::vector<ColumnFormat> columns() const override;
    std::vector<Cell> cells(std::size_t row) const override;
};

// With a bar in the margin of each line that has an amount. Coverage tints its gaps instead.
class SourceRows : public ChartRows {
public:
    SourceRows(Exploration& exploration, RowView& view);

    std::vector<ColumnFormat> columns() const override;
    std::vector<Cell> cells(std::size_t row) const override;
    Ink paper(std::size_t row) const override;

private:
    bool ofCoverage_;
    std::optional<std::size_t> hottest_;
    std::optional<std::string> module_;  // if there is just one
};

}  // namespace pca
