// The window "PCA Collector". It only joins its panels and dialogs, which do not know each other.
#pragma once

#include <optional>

#include "collector/window/application_panel.h"
#include "collector/window/option_dialogs.h"
#include "collector/window/question_panel.h"
#include "collector/window/run_list.h"
#include "collector/window/run_panel.h"
#include "common/motif/command_bar.h"

namespace pca {

class CollectorWindow {
public:
    CollectorWindow(const Application& application, Widget window,
                    const ApplicationSettings& initial);

private:
    void settingsChanged();
    void loadRuns();
    void updateControls();
    void start();
    const ListedRun* collectionEnded();
    void analyze();
    void editName();
    void editInterval();

    const Application& application_;
    Widget window_;
    Pixel startColour_;
    RunOptions options_;
    ApplicationPanel applicationPanel_;
    QuestionPanel questionPanel_;
    RunList runList_;
    RunPanel runPanel_;
    CommandBar commandBar_;
    Timer typingPause_;
    std::optional<CollectionNameDialog> nameDialog_;
    std::optional<IntervalDialog> intervalDialog_;
    std::string listedDatafile_;
    std::string collectedDatafile_;
    std::size_t runsAtStart_ = 0;
};

}  // namespace pca
