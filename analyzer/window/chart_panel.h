// The chart, as rows or as a picture, with the tabs and menu items that choose its kind.
#pragma once

#include <memory>

#include "analyzer/window/chart_rows.h"
#include "analyzer/window/picture_view.h"
#include "analyzer/window/start_rows.h"

namespace pca {

class ChartPanel {
public:
    ChartPanel(Widget window, Exploration& exploration, StartRows::Actions start);
    ChartPanel(const ChartPanel&) = delete;
    ChartPanel& operator=(const ChartPanel&) = delete;

    Widget widget() const;   // the one in sight
    PictureView* picture();  // null while rows are shown
    std::size_t topRow() const { return view_.viewport().top; }

private:
    void follow(Exploration::Change change);
    void showTabs();
    bool showsPicture() const;
    void showChart(bool keepsPlace);
    void showRows(bool keepsPlace);
    void selectInPicture(std::size_t row);
    void narrow();
    void showSelection();
    void chooseView(const XmRowColumnCallbackStruct& entry);

    Widget window_;
    Exploration& exploration_;
    StartRows::Actions startActions_;
    RowView view_;
    PictureView picture_;
    bool isPictureSelecting_ = false;
    std::unique_ptr<ChartRows> rows_;
    std::unique_ptr<Rows> otherRows_;  // in their place: the start, or the list
};

}  // namespace pca
