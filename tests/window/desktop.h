// An X server of the test's own, with mwm, and the user's hands on it.
#pragma once

#include <memory>
#include <optional>

#include "tests/support/process.h"
#include "tests/support/scratch.h"

namespace pca::test {

// As `eventually`, for what mostly holds within milliseconds.
void promptly(const std::string& what, const std::function<bool()>& holds);

class Desktop {
public:
    // Skips the test if Xvfb, mwm or xdotool is missing.
    explicit Desktop(const Words& serverOptions = {"-screen", "0", "1024x768x24", "-dpi", "96"});
    ~Desktop();

    const Scratch& home() const { return home_; }

    // To run on this display, in the home directory.
    Command command(Words words) const;

    void xdotool(Words words) const;
    void press(const std::string& keys) const { xdotool({"key", keys}); }

    using WindowId = unsigned long;
    WindowId awaitWindow(const std::string& title) const;
    void close(WindowId window) const;  // as the window manager's button does
    // The answer that common/motif/inspection.h describes.
    std::string inspect(WindowId window) const;

    void cutPower();

private:
    struct Connection;

    Scratch home_;
    Process server_;
    std::string name_;
    std::optional<Process> windowManager_;
    std::unique_ptr<Connection> connection_;
};

}  // namespace pca::test
