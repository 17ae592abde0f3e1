// Pause and Resume: the button and the menu item, which follow the run whoever pauses it.
#pragma once

#include <sys/types.h>

#include <optional>

#include "collector/launch/remote_control.h"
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
    bool isPaused();  // as the collector last said; asks it again

private:
    void toggle();
    void setPaused(bool paused);

    Widget window_;
    BackgroundCall steering_;
    std::string datafile_;
    pid_t pca_ = 0;  // 0 while there is no run
    bool paused_ = false;
    std::optional<PauseQuestion> question_;
};

}  // namespace pca
