// How `pca pause` and `pca resume` reach the collectors that are writing to a datafile: each
// listens on an abstract socket that is named after the file, and obeys only its own user.
#pragma once

#include <sys/types.h>

#include <functional>
#include <optional>
#include <string>

#include "common/base/descriptor.h"

namespace pca {

class RemoteControl {
public:
    // If it cannot listen, the run goes on without.
    explicit RemoteControl(const std::string& datafile);

    int descriptor() const { return socket_.get(); }
    // When that is readable. The sender waits until `setPaused` has returned.
    void serve(const std::function<void(bool)>& setPaused, bool isPaused) const;

private:
    Descriptor socket_;
};

// Asks one collector whether its run is paused, and never waits, since it may be stopped.
class PauseQuestion {
public:
    PauseQuestion(const std::string& datafile, pid_t collector);

    bool isOpen() const { return static_cast<bool>(connection_); }  // an answer may yet come
    std::optional<bool> takeAnswer();

private:
    Descriptor connection_;
};

// Returns how many runs did as they were told. With a `collector`, only that process is told.
int steerRuns(const std::string& datafile, bool paused, pid_t collector = 0);

}  // namespace pca
