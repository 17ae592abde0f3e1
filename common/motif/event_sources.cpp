#include "common/motif/event_sources.h"

#include <utility>

#include "common/motif/callback.h"

namespace pca {

void Timer::start(std::chrono::milliseconds delay) {
    stop();
    const XtTimerCallbackProc fire = [](XtPointer self, XtIntervalId*) {
        auto& timer = *static_cast<Timer*>(self);
        timer.id_ = 0;
        guarded(timer.near_, timer.work_);
    };
    id_ = XtAppAddTimeOut(XtWidgetToApplicationContext(near_), delay.count(), fire, this);
}

void Timer::stop() {
    if (id_) XtRemoveTimeOut(std::exchange(id_, 0));
}

void InputWatch::start(int descriptor) {
    stop();
    const XtInputCallbackProc fire = [](XtPointer self, int*, XtInputId*) {
        auto& watch = *static_cast<InputWatch*>(self);
        watch.stop();
        guarded(watch.near_, watch.work_);
    };
    id_ = XtAppAddInput(XtWidgetToApplicationContext(near_), descriptor,
                        reinterpret_cast<XtPointer>(XtInputReadMask), fire, this);
}

void InputWatch::stop() {
    if (id_) XtRemoveInput(std::exchange(id_, 0));
}

}  // namespace pca
