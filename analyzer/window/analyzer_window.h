// The window "PCA Analyzer". Its panels share an Exploration, and do not know each other.
#pragma once

#include "analyzer/window/chart_controls.h"
#include "analyzer/window/chart_panel.h"
#include "analyzer/window/context_menu.h"
#include "analyzer/window/file_menu.h"
#include "analyzer/window/filter_panel.h"
#include "analyzer/window/heading_panel.h"
#include "analyzer/window/moves.h"
#include "analyzer/window/option_panel.h"
#include "analyzer/window/question_panel.h"
#include "analyzer/window/runs_panel.h"
#include "analyzer/window/save_menu.h"
#include "analyzer/window/source_menu.h"
#include "analyzer/window/spot_walk.h"
#include "analyzer/window/status_panel.h"

namespace pca {

class AnalyzerWindow {
public:
    AnalyzerWindow(const Application& application, Widget window, Exploration& exploration);

private:
    void bindMoves();
    void focusOnChart() { focusOn(chartPanel_.widget()); }
    void showMoves();
    void zoom(bool in);
    void zoomIn() { zoom(true); }
    void zoomOut() { zoom(false); }
    void walk(bool forward);
    void next() { walk(true); }
    void previous() { walk(false); }
    void followInput(const XEvent& event);
    void lookAtFiles();

    Widget window_;
    Exploration& exploration_;
    Moves moves_;
    SpotWalk spotWalk_;
    FileMenu fileMenu_;
    SourceMenu sourceMenu_;
    QuestionPanel questionPanel_;
    RunsPanel runsPanel_;
    OptionPanel optionPanel_;
    HeadingPanel headingPanel_;
    ChartPanel chartPanel_;
    ChartControls chartControls_;
    FilterPanel filterPanel_;
    StatusPanel statusPanel_;
    SaveMenu saveMenu_;
    ContextMenu contextMenu_;
    ContextMenu pictureMenu_;
    Timer fileTimer_;
};

}  // namespace pca
