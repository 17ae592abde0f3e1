// The fields Ranks and Launcher, in sight while MPI is collected. Setup has the same two settings.
#pragma once

#include <functional>

#include "collector/window/collect_call.h"
#include "common/motif/widgets.h"

namespace pca {

// What Start Collection runs: with MPI, one `pca` around the launcher, so that Pause and Stop reach
// all ranks. Throws as collectCall does.
CollectCall startCall(const Measurement& measurement);

class LaunchRow {
public:
    // Edits `measurement`, and then calls `changed`.
    LaunchRow(Widget window, Measurement& measurement, std::function<void()> changed);
    LaunchRow(const LaunchRow&) = delete;
    LaunchRow& operator=(const LaunchRow&) = delete;

    void show();  // after any change of the settings

private:
    void takeEdit();

    Measurement& measurement_;
    std::function<void()> changed_;
    Widget row_;
    TextField ranks_, launcher_;
    bool showing_ = false;  // Motif tells of our own changes to the fields too
};

}  // namespace pca
