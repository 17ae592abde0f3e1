// The flame graph, the timeline and the two-dimensional chart in the window. The picture stays on
// the server while only the pointer or the selection moves, so that costs little on a slow link.
#pragma once

#include <Xm/Xm.h>

#include <functional>

#include "analyzer/draw/picture.h"
#include "analyzer/window/picture_canvas.h"
#include "common/motif/event_sources.h"

namespace pca {

class PictureView {
public:
    // What the user did. Each may show another chart.
    struct Listener {
        std::function<void(std::size_t row)> selected;
        std::function<void()> activated;  // the selected row: Return, or a double click
        std::function<void(std::vector<Filter>)> filtered;  // by time, in place of earlier ones
    };

    // `area` is an XmDrawingArea in an XmScrolledWindow that leaves scrolling to the application.
    PictureView(Widget area, Listener listener);
    PictureView(const PictureView&) = delete;
    PictureView& operator=(const PictureView&) = delete;

    Widget widget() const { return area_; }

    void show(std::shared_ptr<const Chart> chart);  // keeps the search; null shows nothing
    void select(std::optional<std::size_t> row);    // without telling the listener
    void search(const std::string& text);
    void nextMatch(bool forward);
    void drawMessages(double share);  // of a timeline; it lasts while timelines are shown

    // Of a flame graph: to the selected frame, or out by one caller.
    bool canZoom(bool in) const;
    void zoom(bool in);

    const Viewing& viewing() const { return viewing_; }

private:
    // Bins of a timeline, from where the drag or the shifted arrow began.
    struct Range {
        std::size_t anchor = 0;
        std::size_t end = 0;
    };

    bool isFlame() const;
    void change(const Viewing& viewing);
    void layOut();
    void redraw();   // all of it
    void refresh();  // just what marks the pointer and the selection
    void paint();
    void paintMarks();
    void paintStatus();
    Description status() const;
    void scroll();

    // In picture_input.cpp
    void handlePointer(const XEvent& event);
    void press(const XButtonEvent& click);
    void release(const XButtonEvent& click);
    void drag(int x);
    void handleFocus(const XEvent& event);
    void handleKey(const XEvent& event);
    void move(Way way, std::size_t steps, bool extends);
    void choose(Spot spot);
    void activate();
    void applyRange();

    Widget area_;
    Listener listener_;
    Widget vertical_;
    Widget horizontal_;
    Widget statusText_;  // never shown; tells tests what the status line says
    PictureCanvas canvas_;
    Timer repaint_;

    std::shared_ptr<const Chart> chart_;
    std::unique_ptr<Picture> picture_;  // null without rows
    Viewing viewing_;
    Rect bounds_;
    Rect statusLine_;
    bool isDrawn_ = false;
    bool isFocused_ = false;
    bool followsSelection_ = false;  // at the next painting, when the size is known

    std::optional<Spot> selected_;
    std::optional<Spot> pointed_;
    std::optional<Range> range_;
    std::optional<int> pressedAt_;  // x, while the button is down on a timeline
    Time lastClick_ = 0;
};

}  // namespace pca
