// A thread that does one job at a time while the window stays alive. A job computes, and returns
// what the window's own thread is to do with the result.
#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <future>
#include <memory>
#include <mutex>
#include <string>
#include <thread>

#include "analyzer/model/progress.h"
#include "common/base/descriptor.h"

namespace pca {

class BackgroundWork {
public:
    using Finish = std::function<void()>;
    using Job = std::function<Finish()>;

    BackgroundWork();
    BackgroundWork(const BackgroundWork&) = delete;
    BackgroundWork& operator=(const BackgroundWork&) = delete;
    ~BackgroundWork();

    // Cancels the job before it. One without an activity is not worth telling the user of.
    void start(std::string activity, Job job);
    void cancel();

    bool isBusy() const { return result_.valid(); }
    const std::string& activity() const { return activity_; }  // empty unless it is busy
    double fraction() const { return progress_ ? progress_->fraction() : 0; }
    std::chrono::milliseconds age() const;  // of the latest job

    // Becomes readable when a job ends.
    int descriptor() const { return doorbell_.get(); }
    // If the job ends within that time, does what it returned, or throws what it threw.
    void finish(std::chrono::milliseconds patience = {});

private:
    void serve();

    std::string activity_;
    std::chrono::steady_clock::time_point started_;
    std::shared_ptr<Progress> progress_;
    std::future<Finish> result_;
    Descriptor doorbell_;

    std::mutex mutex_;  // for the next two
    std::packaged_task<Finish()> waiting_;
    bool closing_ = false;
    std::condition_variable changed_;
    std::thread thread_;
};

}  // namespace pca
