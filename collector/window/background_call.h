// A process whose answer the window does not stand still for.
#pragma once

#include <functional>
#include <optional>

#include "common/base/captured_process.h"
#include "common/motif/event_sources.h"

namespace pca {

class BackgroundCall {
public:
    // Called when the process has ended. What it throws is shown over `near`.
    using Listener = std::function<void(CapturedProcess&)>;

    explicit BackgroundCall(Widget near) : watch_(near, [this] { finish(); }) {}

    // Gives up the one that is under way.
    void start(const ProcessCall& call, Listener ended) {
        watch_.stop();
        ended_ = std::move(ended);
        watch_.start(process_.emplace(call).descriptor());
    }

    void stop() {
        watch_.stop();
        process_.reset();
    }

private:
    void finish() {
        if (process_) ended_(*process_);
    }

    std::optional<CapturedProcess> process_;
    Listener ended_;
    InputWatch watch_;
};

}  // namespace pca
