// What stands above a chart: its title, its notes, and what is missing from it.
#pragma once

#include <Xm/Xm.h>

#include "analyzer/window/exploration.h"
#include "common/motif/event_sources.h"

namespace pca {

class HeadingPanel {
public:
    HeadingPanel(Widget window, Exploration& exploration);
    HeadingPanel(const HeadingPanel&) = delete;
    HeadingPanel& operator=(const HeadingPanel&) = delete;

private:
    void show(const Exploration& exploration);
    void noticeResize(const XEvent& event);
    void fitTexts();

    Widget title_;
    Widget notes_;
    Widget warnings_;
    Timer refit_;
};

}  // namespace pca
