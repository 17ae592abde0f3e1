// What the pages of the Setup window share. They do not know each other: each edits its part of the
// Collector's one Measurement, and is then told to show it again.
#pragma once

#include <functional>

#include "common/motif/application.h"
#include "common/settings/measurement.h"

namespace pca {

// The rest of the Collector.
struct SetupListener {
    std::function<void()> edited;
    std::function<void(const Measurement&)> replace;
    std::function<void()> chooseRecent;
    std::function<void()> collected;  // a datafile may have gained a run
};

struct SetupContext {
    const Application& application;
    Widget window;
    Measurement& measurement;
    SetupListener collector;

    SetupSettings& setup() const { return measurement.options.setup; }
};

}  // namespace pca
