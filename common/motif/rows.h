// What a RowView shows. Rows are asked for one at a time, and only while they are in sight, so
// their number costs nothing.
#pragma once

#include <string>
#include <vector>

#include "common/motif/painter.h"

namespace pca {

struct ColumnFormat {
    std::string title{};
    Align align = Align::left;
    Face face = Face::ui;
    int stretch = 0;       // its share of the spare width; with none, it is as wide as its cells
    bool scrolls = false;  // sideways; the cells of other columns are shortened to fit
};

enum class Expander { none, leaf, closed, open };

struct Cell {
    std::string text{};  // any bytes
    Ink ink = Ink::text;
    double bar = 0;  // a fraction of the cell's width
    Ink barInk = Ink::bar;
    int depth = 0;  // in a tree
    Expander expander = Expander::none;
    bool bold = false;
};

class Rows {
public:
    virtual ~Rows() = default;

    virtual std::vector<ColumnFormat> columns() const = 0;
    virtual std::size_t rowCount() const = 0;
    virtual std::vector<Cell> cells(std::size_t row) const = 0;
    virtual std::string notice() const = 0;  // shown when there is no row
    virtual Ink paper(std::size_t /*row*/) const { return Ink::paper; }

    // What the user did.
    virtual void rowSelected(std::size_t /*row*/) {}
    virtual void rowActivated(std::size_t /*row*/) {}  // Return, or a double click
    virtual void rowExpanded(std::size_t /*row*/, bool /*open*/) {}
    virtual void headingClicked(std::size_t /*column*/) {}
};

}  // namespace pca
