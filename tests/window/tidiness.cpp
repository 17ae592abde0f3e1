#include "tests/window/tidiness.h"

#include <cppunit/TestAssert.h>

#include <algorithm>

namespace pca::test {
namespace {

int sharedArea(const ShownWidget& a, const ShownWidget& b) {
    return std::max(0, std::min(a.x + a.width, b.x + b.width) - std::max(a.x, b.x)) *
           std::max(0, std::min(a.y + a.height, b.y + b.height) - std::max(a.y, b.y));
}

bool takesRoom(const ShownWidget& widget) {
    return widget.kind.find("Button") != std::string::npos || widget.kind.starts_with("XmText") ||
           (widget.kind.starts_with("XmLabel") && !widget.text.empty()) ||
           widget.kind == "XmDrawingArea" || widget.kind == "XmList" ||
           widget.kind == "XmClipWindow";
}

std::string faultsOf(const std::vector<ShownWidget>& all, const ShownWidget& frame) {
    std::vector<ShownWidget> parts;
    std::ranges::copy_if(all, std::back_inserter(parts), [&](const ShownWidget& widget) {
        if (!widget.isViewable() || !widget.path.starts_with(frame.path + '.')) return false;
        const std::string inner = widget.path.substr(frame.path.size());
        return takesRoom(widget) && inner.find("ClipWindow.") == std::string::npos &&
               inner.find("_popup.") == std::string::npos;
    });
    std::string faults = parts.size() < 3 ? frame.path + " is all but empty\n" : "";
    for (const ShownWidget& one : parts) {
        if (one.width <= 10 || one.height <= 10) faults += one.path + " is crushed\n";
        if (one.isCutOff()) faults += one.path + " cuts off its text\n";
        if (sharedArea(one, frame) != sharedArea(one, one)) faults += one.path + " sticks out\n";
        for (const ShownWidget& other : parts) {
            if (&one < &other && sharedArea(one, other) != 0) {
                faults += one.path + " overlaps " + other.path + '\n';
            }
        }
    }
    return faults;
}

}  // namespace

// A window manager may be moving the window while its parts are asked for their places.
void assertTidy(const Driver& window, const std::string& name) {
    std::string faults;
    for (int look = 0; look < 3 && (look == 0 || !faults.empty()); ++look) {
        const ShownWidget frame = window.await(name);
        faults = faultsOf(window.widgets(), frame);
    }
    CPPUNIT_ASSERT_MESSAGE(faults, faults.empty());
}

}  // namespace pca::test
