#include "analyzer/window/background_work.h"

#include <sys/eventfd.h>

#include <utility>

#include "common/base/error.h"

namespace pca {

BackgroundWork::BackgroundWork() : doorbell_(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)) {
    if (!doorbell_) throwSystemError("starting a thread");
    thread_ = std::thread([this] { serve(); });
}

BackgroundWork::~BackgroundWork() {
    cancel();
    {
        const std::scoped_lock lock(mutex_);
        closing_ = true;
    }
    changed_.notify_one();
    thread_.join();
}

void BackgroundWork::start(std::string activity, Job job) {
    cancel();
    activity_ = std::move(activity);
    started_ = std::chrono::steady_clock::now();
    progress_ = std::make_shared<Progress>();
    std::packaged_task<Finish()> task([progress = progress_, job = std::move(job)] {
        Progress::adopt(progress.get());
        Progress::step(0, 1);
        return job();
    });
    result_ = task.get_future();
    {
        const std::scoped_lock lock(mutex_);
        waiting_ = std::move(task);
    }
    changed_.notify_one();
}

void BackgroundWork::cancel() {
    if (progress_) progress_->cancel();
    result_ = {};
    activity_.clear();
}

std::chrono::milliseconds BackgroundWork::age() const {
    return std::chrono::duration_cast<std::chrono::milliseconds>(std::chrono::steady_clock::now() -
                                                                 started_);
}

void BackgroundWork::finish(std::chrono::milliseconds patience) {
    eventfd_t rings = 0;
    eventfd_read(doorbell_.get(), &rings);
    if (!isBusy() || result_.wait_for(patience) != std::future_status::ready) return;
    activity_.clear();
    result_.get()();
}

void BackgroundWork::serve() {
    while (true) {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [this] { return closing_ || waiting_.valid(); });
        if (closing_) return;
        std::packaged_task<Finish()> task = std::exchange(waiting_, {});
        lock.unlock();
        task();
        Progress::adopt(nullptr);
        eventfd_write(doorbell_.get(), 1);
    }
}

}  // namespace pca
