// The panel "Chart Controls", beside a chart of MPI calls or messages: the same request in terms of
// axes, its operator, and the share of a timeline's messages that is drawn.
#pragma once

#include "analyzer/window/chart_panel.h"
#include "common/motif/option_menu.h"

namespace pca {

class ChartControls {
public:
    // The chart's panel must have begun to listen before it.
    ChartControls(Widget window, Exploration& exploration, ChartPanel& chart);
    ChartControls(const ChartControls&) = delete;
    ChartControls& operator=(const ChartControls&) = delete;

private:
    enum class Axis : std::uint8_t { x, y };

    void show();
    void showAxis(Axis axis);
    void showMessages();
    void chooseDataType(const std::string& name);
    void chooseChart(const std::string& name);
    void chooseAxis(Axis axis, const std::string& name);
    void slide();
    std::optional<std::size_t> placeOf(Axis axis) const;  // among the viewpoints

    Widget window_;
    Exploration& exploration_;
    ChartPanel& chart_;
    OptionMenu dataType_, chartType_, xAxis_, yAxis_, metric_, operator_;
    Widget slider_;
};

}  // namespace pca
