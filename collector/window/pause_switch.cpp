#include "collector/window/pause_switch.h"

#include "common/base/installation.h"
#include "common/catalog/name_patterns.h"
#include "common/motif/callback.h"

namespace pca {

PauseSwitch::PauseSwitch(Widget window) : window_(window), steering_(window) {
    onActivate<&PauseSwitch::toggle>(window, {"pause", "pauseItem"}, *this);
    setPaused(false);
}

void PauseSwitch::runStarted(const std::string& datafile, pid_t pca, const RunOptions& options) {
    datafile_ = datafile;
    pca_ = pca;
    const double delay = parseNumber(options.delay).value_or(0);
    schedule_.clear();
    if (delay != 0) schedule_[delay] = false;
    if (const auto duration = parseNumber(options.duration)) schedule_[delay + *duration] = true;
    setPaused(options.startsPaused || delay != 0);
}

void PauseSwitch::runEnded() {
    steering_.stop();
    pca_ = 0;
    setPaused(false);
}

bool PauseSwitch::isPausedAt(double seconds) {
    while (!schedule_.empty() && schedule_.begin()->first <= seconds) {
        setPaused(schedule_.begin()->second);
        schedule_.erase(schedule_.begin());
    }
    return paused_;
}

void PauseSwitch::toggle() {
    const bool wanted = !paused_;
    steering_.start({{siblingProgram("pca"), wanted ? "pause" : "resume", "--pid",
                      std::to_string(pca_), datafile_}},
                    [this, wanted](CapturedProcess& process) {
                        process.output();
                        setPaused(wanted);
                    });
}

void PauseSwitch::setPaused(bool paused) {
    paused_ = paused;
    for (const char* name : {"pause", "pauseItem"}) {
        setLabel(child(window_, name), paused ? "Resume" : "Pause");
    }
    setSensitive(window_, {"pause", "pauseItem"}, pca_ != 0);
}

}  // namespace pca
