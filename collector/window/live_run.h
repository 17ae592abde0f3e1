// The window's end of a `pca collect` that is under way. Destroying it leaves the run alone.
#pragma once

#include <sys/types.h>

#include <optional>
#include <string>

#include "collector/window/collect_call.h"
#include "common/base/descriptor.h"

namespace pca {

class LiveRun {
public:
    explicit LiveRun(const CollectCall& call);

    struct News {
        std::string output;
        std::optional<int> status;  // of `pca`, as wait gives it; comes once
        bool last = false;          // every process of the run has ended
    };
    pid_t pid() const { return pid_; }                // of `pca`
    int descriptor() const { return socket_.get(); }  // readable when there is news
    News takeNews();                                  // never waits

    void type(const std::string& keys) const;
    void endProgram() const;
    void stopCollecting() const;  // and let the program run on

private:
    Descriptor socket_;
    pid_t pid_ = 0;
};

}  // namespace pca
