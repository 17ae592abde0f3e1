// The chart, with the buttons and menu items that choose its kind.
#pragma once

#include <memory>

#include "analyzer/window/chart_rows.h"

namespace pca {

class ChartPanel {
public:
    ChartPanel(Widget window, Exploration& exploration);
    ChartPanel(const ChartPanel&) = delete;
    ChartPanel& operator=(const ChartPanel&) = delete;

private:
    void showChart();
    void chooseKind(const XmRowColumnCallbackStruct& entry);

    Widget window_;
    Exploration& exploration_;
    RowView view_;
    std::unique_ptr<ChartRows> rows_;
};

}  // namespace pca
