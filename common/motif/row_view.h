// A scrolling list with columns, bars and expanders: selection, keyboard, mouse and scroll bars.
#pragma once

#include <Xm/Xm.h>

#include "common/motif/event_sources.h"
#include "common/motif/row_painter.h"

namespace pca {

class RowView {
public:
    // `area` is an XmDrawingArea in an XmScrolledWindow that leaves scrolling to the application.
    explicit RowView(Widget area);
    RowView(const RowView&) = delete;
    RowView& operator=(const RowView&) = delete;

    Widget widget() const { return area_; }

    // Starts at the top, with nothing selected. `rows` must last until others are shown.
    void show(Rows& rows);
    void refresh();  // after the rows have changed

    // Brings the row into sight, without telling the Rows.
    void select(std::optional<std::size_t> row);
    void jumpTo(std::optional<std::size_t> row);  // likewise, with some rows on either side
    std::optional<std::size_t> selected() const { return viewport_.selected; }

    // To keep the place when rows give way to others that are much the same.
    RowViewport viewport() const { return viewport_; }
    void restore(const RowViewport& viewport);

    std::size_t firstInSight() const { return viewport_.top; }

    // For tests and tooltips: each row in sight, with tabs between its cells; or else the notice.
    struct ShownRow {
        Box box;
        std::string text;
        bool selected;
    };
    std::vector<ShownRow> shownRows() const;
    static const RowView* of(Widget widget);  // null for any other widget

private:
    std::size_t rowCount() const { return rows_ ? rows_->rowCount() : 0; }
    std::size_t lastTop() const;
    void paint();
    void resize();
    void scroll();
    void handleFocus(const XEvent& event);
    void handleButton(const XEvent& event);
    void handleKey(const XEvent& event);
    void moveSelection(long rows);
    void moveSideways(bool right);

    Widget area_;
    Widget vertical_;
    Widget horizontal_;
    RowPainter painter_;
    Timer repaint_;
    Rows* rows_ = nullptr;
    RowViewport viewport_;
    bool followSelection_ = false;  // at the next painting, when the size is known
    bool wantsContext_ = false;
    Time lastClick_ = 0;
};

}  // namespace pca
