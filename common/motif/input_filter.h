// What Motif leaves to the application: the wheel, and accelerators under Num Lock and Caps Lock.
#pragma once

#include <X11/Xlib.h>

namespace pca {

// May change the event. False if it has been dealt with.
bool filterInput(XEvent& event);

}  // namespace pca
