#include "collector/window/setup/job_board.h"

#include <algorithm>
#include <filesystem>

#include "collector/jobs/job_actions.h"
#include "collector/jobs/job_script.h"
#include "collector/window/pca_answers.h"
#include "common/base/user_directory.h"
#include "common/motif/widgets.h"
#include "common/settings/state_file.h"

namespace pca {
namespace {

constexpr int longestWait = 30;  // seconds; a controller serves all users of a cluster

}  // namespace

JobBoard::JobBoard(Widget window, std::function<void()> changed)
    : window_(window),
      changed_(std::move(changed)),
      question_(window),
      action_(window),
      tick_(window, [this] { tick(); }) {
    tick_.start(std::chrono::seconds(1));
}

const Job* JobBoard::find(const std::string& key) const {
    const auto found = std::ranges::find(jobs_, key, &Job::key);
    return found == jobs_.end() ? nullptr : &*found;
}

void JobBoard::load() {
    std::vector<Job> saved = savedJobs();
    std::erase_if(saved, [](const Job& job) { return job.id.empty(); });
    std::ranges::reverse(saved);
    if (saved != jobs_) secondsToWait_ = 1;
    jobs_ = std::move(saved);
}

// `pca jobs` saves what it learns. Until then, the jobs are shown as they were last known.
void JobBoard::refresh() {
    load();
    signs_ = signsOfChange();
    secondsWaited_ = 0;
    question_.start(processOf({{"jobs"}}), [this](CapturedProcess& process) {
        asking_ = false;
        load();
        changed_();
        process.output();
    });
    asking_ = true;
    changed_();
}

// A job touches its outcome file as it starts and ends, and any `pca` the state directory.
std::string JobBoard::signsOfChange() const {
    std::error_code absent;
    std::string signs =
        std::to_string(std::filesystem::last_write_time(stateDirectory().value_or(""), absent)
                           .time_since_epoch()
                           .count());
    for (const Job& job : jobs_) {
        if (job.state.isFinal) continue;
        signs += ' ' + std::to_string(std::filesystem::file_size(outcomeFileOf(job), absent));
    }
    return signs;
}

void JobBoard::tick() {
    tick_.start(std::chrono::seconds(1));
    if (!XtIsManaged(window_)) return;
    changed_();
    if (asking_) return;
    const bool isOpen =
        std::ranges::any_of(jobs_, [](const Job& job) { return !job.state.isFinal; });
    if (signs_ != signsOfChange()) {
        secondsToWait_ = 1;
        refresh();
    } else if (isOpen && ++secondsWaited_ >= secondsToWait_) {
        secondsToWait_ = std::min(secondsToWait_ + 1 + secondsToWait_ / 4, longestWait);
        refresh();
    }
}

void JobBoard::act(const char* activity, const CollectCall& call, const Submitted& submitted) {
    action_.start(processOf(call), [this, submitted](CapturedProcess& process) {
        activity_.clear();
        refresh();
        const std::string output = process.output();
        if (submitted) submitted(jobCalled(savedJobs(), output.substr(0, output.find('\n'))));
        changed_();
    });
    activity_ = activity;
    changed_();
}

void JobBoard::submit(const CollectCall& call, const Measurement& measurement,
                      const Submitted& submitted) {
    act("Submitting the job...", call, [measurement, submitted](const Job& job) {
        submitted(job);
        writeStateFile(settingsFileOf(job), measurementText(measurement));
    });
}

void JobBoard::resubmit(const Job& job, const Submitted& submitted) {
    act("Submitting the job again...", {{"jobs", "resubmit", job.key}}, submitted);
}

void JobBoard::cancel(const Job& job) {
    act("Cancelling the job...", {{"jobs", "cancel", job.key}});
}

void JobBoard::forget(const Job& job) {
    forgetJob(job);
    load();
    changed_();
}

}  // namespace pca
