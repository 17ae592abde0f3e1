// Pause and Resume: the button, the menu item, and what the window knows of whether data is kept.
// It cannot know of pauses that the program or another terminal makes.
#pragma once

#include <sys/types.h>

#include <map>

#include "collector/window/background_call.h"
#include "common/settings/measurement.h"

namespace pca {

class PauseSwitch {
public:
    explicit PauseSwitch(Widget window);
    PauseSwitch(const PauseSwitch&) = delete;
    PauseSwitch& operator=(const PauseSwitch&) = delete;

    void runStarted(const std::string& datafile, pid_t pca, const RunOptions& options);
    void runEnded();
    bool isPausedAt(double seconds);  // since the start, which only ever rise

private:
    void toggle();
    void setPaused(bool paused);

    Widget window_;
    BackgroundCall steering_;
    std::string datafile_;
    pid_t pca_ = 0;  // 0 while there is no run
    bool paused_ = false;
    std::map<double, bool> schedule_;  // of Delay and Duration
};

}  // namespace pca
