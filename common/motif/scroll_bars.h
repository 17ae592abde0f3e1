// The scroll bars of an XmScrolledWindow that leaves scrolling to the application.
#pragma once

#include <Xm/Xm.h>

#include <cstddef>

namespace pca {

Widget addScrollBar(Widget window, int orientation);

// `last` is the greatest value. With none above 0, the bar is hidden.
void setScrollBar(Widget bar, std::size_t value, std::size_t last, int page, int step);

}  // namespace pca
