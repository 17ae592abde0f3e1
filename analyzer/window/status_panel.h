// The foot of the window: the selection in full, what was just done, and the equivalent command,
// or in its place the progress of work that takes a while.
#pragma once

#include <list>

#include "analyzer/window/exploration.h"
#include "common/motif/command_bar.h"
#include "common/motif/event_sources.h"

namespace pca {

class StatusPanel {
public:
    StatusPanel(Widget window, Exploration& exploration);
    StatusPanel(const StatusPanel&) = delete;
    StatusPanel& operator=(const StatusPanel&) = delete;

private:
    void watch(BackgroundWork& worker);
    void showWork();

    Widget window_;
    Exploration& exploration_;
    CommandBar commandBar_;
    std::list<InputWatch> watches_;
    Timer tick_;
};

}  // namespace pca
