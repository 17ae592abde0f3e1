// Lets a test see the window by name rather than by pixel.
//
// Setting the property _PCA_INSPECT on the main window makes the program replace _PCA_WIDGETS with
// a line for each widget and each row in sight, and then delete _PCA_INSPECT. A line's fields are
// separated by tabs:
//
//   path  class  flags  x  y  width  height  help-topic  text
//
// The flags are v(iewable), s(ensitive), c(hosen), f(ocused), and x for a label that is wider than
// its widget. The position is on the screen. In the text, a line break is a carriage return.
#pragma once

#include <string>

#include "common/motif/help_system.h"

namespace pca {

class Inspection {
public:
    Inspection(Widget shell, HelpSystem& help);
    Inspection(const Inspection&) = delete;
    Inspection& operator=(const Inspection&) = delete;

private:
    void answer(const XEvent& event);
    void describe(Widget widget, const std::string& path, bool isParentViewable,
                  std::string& lines);

    Widget shell_;
    HelpSystem& help_;
    Atom request_;
};

}  // namespace pca
