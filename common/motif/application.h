// What both windows do to start and to stop: the display, the resources, the compiled UIL, the
// event loop.
#pragma once

#include <Mrm/MrmPublic.h>
#include <Xm/Xm.h>

#include <functional>
#include <string>
#include <vector>

namespace pca {

struct ProgramIdentity {
    const char* name;  // also that of its .uid file
    const char* title;
    const char* window;  // in the UIL
    const char* usage;
    const char* commandInstead;  // for those who have no display
};

class Application {
public:
    // Takes Xt's own options, such as -display, out of `arguments`; none after "--".
    Application(const ProgramIdentity& identity, std::vector<std::string>& arguments);
    Application(const Application&) = delete;
    Application& operator=(const Application&) = delete;

    Widget shell() const { return shell_; }

    // Creates the UIL object of that name, unmanaged.
    Widget fetch(const std::string& name, Widget parent) const;

    // Sees each event before Xt does, and returns false to withhold it.
    void addFilter(std::function<bool(XEvent&)> filter);

    void run(Widget mainWindow);  // until quit, Exit, or the window's close button
    void quit();

private:
    XtAppContext context_ = nullptr;
    Widget shell_ = nullptr;
    MrmHierarchy hierarchy_ = nullptr;
    std::vector<std::function<bool(XEvent&)>> filters_;
};

// Manages the content of a top-level window, at the size that its resources give if the screen
// has room for that.
void placeInShell(Widget content);

}  // namespace pca
