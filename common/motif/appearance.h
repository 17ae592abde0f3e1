// Fonts, colours and spacing. They are X resources (uid/Pca.ad), with fonts and the unit of length
// chosen here to suit the display.
#pragma once

#include <X11/Intrinsic.h>

namespace pca {

// Before any widget exists. The user's own resources keep the last word.
void loadAppearance(Display* display);

// A length that is `pixels` at 96 dpi.
int scaled(Widget widget, int pixels);

}  // namespace pca
