// How far long work has come, and the way to stop it. It belongs to a thread, so that the loops
// deep inside a chart can report without every caller passing it on. Without one, they just run.
#pragma once

#include <atomic>
#include <cstddef>
#include <exception>

namespace pca {

struct Cancelled : std::exception {
    const char* what() const noexcept override { return "cancelled"; }
};

class Progress {
public:
    // Makes it that of the calling thread. It must last until it is replaced; null is none.
    static void adopt(Progress* progress);
    static Progress* ofThisThread();

    // Throws Cancelled if this thread's work is no longer wanted.
    static void step(std::size_t done, std::size_t all);

    // From any thread.
    void cancel() { cancelled_ = true; }
    double fraction() const { return fraction_; }  // of the loop that reported last

private:
    std::atomic<bool> cancelled_ = false;
    std::atomic<double> fraction_ = 0;
};

}  // namespace pca
