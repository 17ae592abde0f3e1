// Works one of PCA's windows as a user does, by the names of its widgets.
//
// A name is a widget's own, or "outer.inner" for one inside another. Whatever needs a widget waits
// until it is in sight.
#pragma once

#include <functional>

#include "tests/window/desktop.h"

namespace pca::test {

struct ShownWidget {
    std::string path, kind, flags;
    int x = 0, y = 0, width = 0, height = 0;
    std::string topic, text;

    bool isViewable() const { return flags.find('v') != std::string::npos; }
    bool isSensitive() const { return flags.find('s') != std::string::npos; }
    bool isChosen() const { return flags.find('c') != std::string::npos; }
    bool hasFocus() const { return flags.find('f') != std::string::npos; }
    bool isCutOff() const { return flags.find('x') != std::string::npos; }
    bool isNamed(const std::string& name) const;
};

Words split(const std::string& text, char separator);

class Driver {
public:
    // Waits for the window, and for it to have the keyboard.
    Driver(const Desktop& desktop, const std::string& title);

    Desktop::WindowId window() const { return window_; }
    std::vector<ShownWidget> widgets() const;  // all of them, also those out of sight

    using Condition = std::function<bool(const ShownWidget&)>;
    ShownWidget await(const std::string& name, const Condition& holds = {}) const;
    ShownWidget awaitText(const std::string& name, const std::string& part) const;
    void awaitGone(const std::string& name) const;
    std::string text(const std::string& name) const { return await(name).text; }
    std::vector<ShownWidget> rows(const std::string& list) const;
    ShownWidget selectedRow(const std::string& list) const;

    void click(const std::string& name) const;  // once it is sensitive
    void click(const ShownWidget& widget, const Words& how = {"1"}) const;
    void pointAt(const std::string& name) const;
    void fill(const std::string& field, const std::string& text) const;
    void chooseItem(const std::string& menu, const std::string& item) const;
    void chooseOption(const std::string& menu, const std::string& key) const;
    void dismiss(const std::string& dialog, const std::string& button) const;

private:
    bool shows(const std::string& name) const;
    void awaitFocus() const;

    const Desktop& desktop_;
    Desktop::WindowId window_;
};

// One of the two programs of the build tree, started with these arguments.
class RunningWindow : private Process, public Driver {
public:
    RunningWindow(const Desktop& desktop, const std::string& program, Words arguments = {});

    using Driver::await;
    using Process::errors;
    using Process::signal;
    using Process::wait;
};

}  // namespace pca::test
