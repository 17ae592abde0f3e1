// The window "PCA Analyzer". Its panels share an Exploration, and do not know each other.
#pragma once

#include "analyzer/window/chart_panel.h"
#include "analyzer/window/heading_panel.h"
#include "analyzer/window/request_panel.h"
#include "common/motif/command_bar.h"
#include "common/motif/file_dialog.h"

namespace pca {

class AnalyzerWindow {
public:
    AnalyzerWindow(const Application& application, Widget window, Exploration& exploration);

private:
    void updateControls();
    void browse();
    void openCollector();

    Widget window_;
    Exploration& exploration_;
    RequestPanel requestPanel_;
    HeadingPanel headingPanel_;
    ChartPanel chartPanel_;
    CommandBar commandBar_;
    FileDialog openDialog_;
};

}  // namespace pca
