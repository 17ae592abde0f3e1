// A call of `pca` with its output in sight. Like a collection, it outlives the window.
#pragma once

#include "collector/window/live_run.h"
#include "collector/window/output_pane.h"
#include "common/motif/event_sources.h"

namespace pca {

class CommandPane {
public:
    // `ended` gets the status as a shell gives it.
    CommandPane(Widget text, std::function<void(int)> ended);

    void start(CollectCall call);
    void stop() const;
    bool isRunning() const { return running_; }

    // In place of a call's output: the end of a file, which may be growing.
    void showFile(const std::string& path);
    void clear();

private:
    void takeNews();

    std::function<void(int)> ended_;
    OutputPane output_;
    std::optional<LiveRun> run_;
    InputWatch news_;
    Timer breather_;  // between readings, so that a flood of output leaves time for the user
    bool running_ = false;
    std::string shownOfFile_;
};

}  // namespace pca
