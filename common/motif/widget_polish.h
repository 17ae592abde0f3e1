// What no resource can ask of Motif, done to each widget as it is made.
#pragma once

#include <X11/Intrinsic.h>

#include <string>

namespace pca {

void polishWidgetsOf(Display* display);  // those that are made from now on

// NAME.xpm of the installation; XmUNSPECIFIED_PIXMAP if that cannot be shown.
Pixmap loadIcon(Widget widget, const std::string& name);

}  // namespace pca
