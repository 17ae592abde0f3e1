// The dialog in which every problem is told.
#pragma once

#include <X11/Intrinsic.h>

#include <string>

namespace pca {

// Over the window that holds `near`. A newer message replaces one that is still shown.
void showWarning(Widget near, const std::string& message);

// Opens any message box, with as much of the message as leaves its buttons on the screen.
void showMessage(Widget dialog, const std::string& message);

}  // namespace pca
