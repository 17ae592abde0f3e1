// The ways to point at a widget and ask about it without activating it: the question mark of On
// Context, and a click together with F1 or the Help key, whichever is held first.
//
// Since a click may yet follow, the key alone gives the focused widget's help when it is let go.
#pragma once

#include <Xm/Xm.h>

#include <functional>
#include <optional>

namespace pca {

class HelpPointer {
public:
    using Listener = std::function<void(Widget)>;

    // `helpMenu` is the cascade button under which On Context is.
    HelpPointer(Widget helpMenu, Listener explain);
    HelpPointer(const HelpPointer&) = delete;
    HelpPointer& operator=(const HelpPointer&) = delete;

    bool filter(XEvent& event);  // false to withhold it
    void chooseOnContext();      // which cancels, if the question mark was up

private:
    bool takeKeyPress(const XKeyEvent& key);
    bool takeKeyRelease(const XKeyEvent& key);
    bool takeButtonPress(const XEvent& event);
    void explainHeldClick(const XKeyEvent& key);
    void explain(Widget widget, XEvent cause);
    void startPointing();
    void stopPointing();
    void menuOpened();

    Widget helpMenu_;
    Listener explain_;
    bool pointing_ = false;
    bool leftForMenu_ = false;  // pointing ended because the Help menu was being opened
    bool menuCancels_ = false;
    std::optional<XKeyEvent> withheldKey_;  // until it is let go, or a click uses it
    std::optional<XButtonEvent> heldClick_;
    Time lastRepeat_ = 0;
    bool withholdsRelease_ = false;
};

}  // namespace pca
