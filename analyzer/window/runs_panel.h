// The menus that say which runs the chart shows, and which it is compared with.
#pragma once

#include "analyzer/window/runs_dialog.h"
#include "common/motif/file_dialog.h"
#include "common/motif/option_menu.h"

namespace pca {

class RunsPanel {
public:
    RunsPanel(const Application& application, Widget window, Exploration& exploration);

private:
    std::vector<MenuChoice> choicesOfRuns(const std::string& current) const;
    void showRuns();
    void showBaseline();
    void chooseRun(const std::string& key);
    void chooseBaseline(const std::string& key);
    void listRuns();
    void browseBaseline();

    const Application& application_;
    Widget window_;
    Exploration& exploration_;
    OptionMenu runs_, baseline_;
    FileDialog baselineDialog_;
    std::optional<RunsDialog> runsDialog_;
};

}  // namespace pca
