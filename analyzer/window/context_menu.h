// The menu of the right button. Its entries are copies of items of the menu bar.
#pragma once

#include "common/motif/widgets.h"

namespace pca {

class ContextMenu {
public:
    // A null name is a separator.
    ContextMenu(Widget window, Widget area, WidgetNames items);
    ContextMenu(const ContextMenu&) = delete;
    ContextMenu& operator=(const ContextMenu&) = delete;

private:
    void post(const XEvent& event);
    void choose(const XmRowColumnCallbackStruct& entry);

    Widget menuBar_;
    Widget menu_;
};

}  // namespace pca
