#include "collector/window/setup/command_pane.h"

#include <sys/wait.h>

#include "collector/jobs/tool_answers.h"
#include "collector/window/terminal_keeper.h"

namespace pca {

CommandPane::CommandPane(Widget text, std::function<void(int)> ended)
    : ended_(std::move(ended)),
      output_(text),
      news_(text, [this] { takeNews(); }),
      breather_(text, [this] { news_.start(run_->descriptor()); }) {}

void CommandPane::start(CollectCall call) {
    if (call.inputFile.empty()) call.inputFile = "/dev/null";
    clear();
    run_ = LiveRun(call);
    running_ = true;
    news_.start(run_->descriptor());
}

void CommandPane::stop() const {
    if (run_) run_->endProgram();
}

void CommandPane::clear() {
    news_.stop();
    breather_.stop();
    run_.reset();
    shownOfFile_.clear();
    output_.clear();
}

void CommandPane::takeNews() {
    const LiveRun::News news = run_->takeNews();
    if (!news.last) breather_.start(std::chrono::milliseconds(100));
    output_.add(news.output);
    if (!running_ || !(news.status || news.last)) return;
    running_ = false;
    const int status = news.status.value_or(W_EXITCODE(ownFailure, 0));
    ended_(WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status));
}

void CommandPane::showFile(const std::string& path) {
    constexpr std::size_t mostShown = 50'000;
    const std::string text = endOfFile(path, mostShown);
    if (!text.starts_with(shownOfFile_)) clear();
    output_.add(text.substr(shownOfFile_.size()));
    shownOfFile_ = text;
}

}  // namespace pca
