// A tooltip for the icon with which each row of a RowView starts. Motif's own are for whole
// widgets.
#pragma once

#include <optional>

#include "common/motif/row_view.h"

namespace pca {

class RowTooltip {
public:
    RowTooltip(const RowView& view, std::function<std::string(std::size_t row)> textFor);
    RowTooltip(const RowTooltip&) = delete;
    RowTooltip& operator=(const RowTooltip&) = delete;

private:
    void follow(const XEvent& event);

    const RowView& view_;
    std::function<std::string(std::size_t)> textFor_;
    Widget shell_;
    Widget label_;
    std::optional<std::size_t> row_;
};

}  // namespace pca
