// Xt's timers and descriptor watches, as objects that cancel themselves.
#pragma once

#include <X11/Intrinsic.h>

#include <chrono>
#include <functional>

namespace pca {

class Timer {
public:
    // A failure of `work` is shown over `near`.
    Timer(Widget near, std::function<void()> work) : near_(near), work_(std::move(work)) {}
    Timer(const Timer&) = delete;
    Timer& operator=(const Timer&) = delete;
    ~Timer() { stop(); }

    void start(std::chrono::milliseconds delay);  // fires once; replaces an earlier start
    void stop();

private:
    Widget near_;
    std::function<void()> work_;
    XtIntervalId id_ = 0;
};

class InputWatch {
public:
    InputWatch(Widget near, std::function<void()> work) : near_(near), work_(std::move(work)) {}
    InputWatch(const InputWatch&) = delete;
    InputWatch& operator=(const InputWatch&) = delete;
    ~InputWatch() { stop(); }

    void start(int descriptor);  // fires once, when it is readable; replaces an earlier start
    void stop();

private:
    Widget near_;
    std::function<void()> work_;
    XtInputId id_ = 0;
};

}  // namespace pca
