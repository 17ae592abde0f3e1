#include "common/motif/scroll_bars.h"

#include <Xm/ScrollBar.h>

#include "common/motif/widgets.h"

namespace pca {

Widget addScrollBar(Widget window, int orientation) {
    const bool isVertical = orientation == XmVERTICAL;
    Widget bar =
        XtVaCreateWidget(isVertical ? "VertScrollBar" : "HorScrollBar", xmScrollBarWidgetClass,
                         window, XmNorientation, orientation, XmNtraversalOn, False, nullptr);
    setResource(window, isVertical ? XmNverticalScrollBar : XmNhorizontalScrollBar, bar);
    return bar;
}

void setScrollBar(Widget bar, std::size_t value, std::size_t last, int page, int step) {
    XtVaSetValues(bar, XmNmaximum, last + page, XmNsliderSize, page, XmNvalue, value,
                  XmNpageIncrement, page, XmNincrement, step, nullptr);
    setShown(bar, last > 0);
}

}  // namespace pca
