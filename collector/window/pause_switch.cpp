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
    question_.reset();
    setPaused(options.startsPaused || parseNumber(options.delay).value_or(0) != 0);
}

void PauseSwitch::runEnded() {
    steering_.stop();
    question_.reset();
    pca_ = 0;
    setPaused(false);
}

bool PauseSwitch::isPaused() {
    if (question_) {
        const std::optional<bool> answer = question_->takeAnswer();
        if (answer && *answer != paused_) setPaused(*answer);
    }
    if (!question_ || !question_->isOpen()) question_.emplace(datafile_, pca_);
    return paused_;
}

void PauseSwitch::toggle() {
    const bool wanted = !paused_;
    steering_.start({{siblingProgram("pca"), wanted ? "pause" : "resume", "--pid",
                      std::to_string(pca_), datafile_}},
                    [this, wanted](CapturedProcess& process) {
                        process.output();
                        question_.reset();  // its answer may be from before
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
