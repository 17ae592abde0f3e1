// The option menus that say what the chart shows: category, question, points, viewpoint, metric,
// sort, runs.
#pragma once

#include "analyzer/window/exploration.h"
#include "common/motif/option_menu.h"

namespace pca {

class RequestPanel {
public:
    RequestPanel(Widget window, Exploration& exploration);

private:
    void showQuestions();
    void showOptions();
    void showPoints();
    void showRuns();
    void chooseCategory(const std::string& name);
    void chooseViewpoint(const std::string& name);
    void choosePoints(const std::string& name);
    void chooseMetric(const std::string& name);
    void chooseSort(const std::string& name);
    void chooseRun(const std::string& reference);

    Exploration& exploration_;
    Widget pointsMenu_;
    OptionMenu category_, question_, points_, viewpoint_, metric_, sort_, runs_;
};

}  // namespace pca
