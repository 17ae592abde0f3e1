#include "collector/window/collector_window.h"

#include <algorithm>
#include <filesystem>

#include "common/base/error.h"
#include "common/catalog/queries.h"
#include "common/motif/callback.h"
#include "common/motif/detached_process.h"
#include "common/settings/recent_datafiles.h"

namespace pca {

CollectorWindow::CollectorWindow(const Application& application, Widget window,
                                 const ApplicationSettings& initial, const Question& question)
    : application_(application),
      window_(window),
      startColour_(resource<Pixel>(child(window, "start"), XmNbackground)),
      measurement_{initial, {std::string(question.name)}},
      applicationPanel_(application, window, measurement_.application,
                        [this] { settingsChanged(); }),
      questionPanel_(window, measurement_.asked, [this] { settingsChanged(); }),
      launchRow_(window, measurement_, [this] { settingsChanged(); }),
      dialogs_(
          application, window, measurement_, [this] { settingsChanged(); },
          [this] { showMeasurement(); }),
      runList_(child(window, "runList"), [this] { analyze(); }),
      runPanel_(application, window, [this] { return collectionEnded(); }),
      commandBar_(window),
      typingPause_(window, [this] { loadRuns(); }) {
    onActivate<&CollectorWindow::start>(window, {"start", "startItem"}, *this);
    onActivate<&CollectorWindow::analyze>(window, {"analyze", "analyzeItem"}, *this);
    onActivate<&CollectorWindow::openSetup>(window, {"setupItem"}, *this);
    remembered_ = measurement_;
    loadRuns();
    settingsChanged();
}

void CollectorWindow::settingsChanged() {
    launchRow_.show();
    if (datafilePath(measurement_.application) != listedDatafile_) {
        typingPause_.start(std::chrono::milliseconds(200));
    }
    try {
        commandBar_.show(shellLineOf(startCall(measurement_)));
    } catch (const Error&) {
        commandBar_.show("");  // half typed; Start Collection would say what is wrong
    }
    if (setup_) setup_->show();
}

void CollectorWindow::showMeasurement() {
    applicationPanel_.show();
    questionPanel_.show();
    remembered_ = measurement_;
    settingsChanged();
    if (setup_) setup_->resume();
}

void CollectorWindow::replaceMeasurement(const Measurement& other) {
    rememberChanges();
    measurement_ = other;
    showMeasurement();
    dialogs_.reloadAll();
}

void CollectorWindow::openSetup() {
    const auto edited = [this] {
        applicationPanel_.show();
        settingsChanged();
    };
    if (!setup_) {
        setup_.emplace(application_, measurement_,
                       SetupListener{edited, [this](auto& other) { replaceMeasurement(other); },
                                     [this] { dialogs_.openRecent(); }, [this] { loadRuns(); }});
    }
    setup_->open();
}

void CollectorWindow::rememberChanges() {
    if (measurement_ != remembered_ && !measurement_.application.program.empty()) {
        noteRecentMeasurement(measurement_);
    }
}

void CollectorWindow::loadRuns() {
    listedDatafile_ = datafilePath(measurement_.application);
    runList_.load(listedDatafile_);
    updateControls();
}

void CollectorWindow::updateControls() {
    setSensitive(window_, {"start", "startItem"}, !runPanel_.isCollecting());
    // Motif's greyed-out text is illegible on a dark button.
    const auto plainColour = resource<Pixel>(child(window_, "stop"), XmNbackground);
    setResource(child(window_, "start"), XmNbackground,
                runPanel_.isCollecting() ? plainColour : startColour_);
    setSensitive(window_, {"analyze", "analyzeItem"}, runList_.selected() != nullptr);
}

void CollectorWindow::start() {
    const CollectCall call = startCall(measurement_);
    loadRuns();
    collectedDatafile_ = listedDatafile_;
    runsAtStart_ = runList_.runs().size();
    runPanel_.start(call, collectedDatafile_, measurement_.options);
    remembered_ = measurement_;
    noteRecentMeasurement(measurement_);
    noteRecentDatafile(collectedDatafile_);
    updateControls();
}

// The fields may name another datafile by now.
const ListedRun* CollectorWindow::collectionEnded() {
    typingPause_.stop();
    listedDatafile_ = collectedDatafile_;
    runList_.load(listedDatafile_);
    updateControls();
    return runList_.runs().size() > runsAtStart_ ? runList_.selected() : nullptr;
}

void CollectorWindow::analyze() {
    const ListedRun* run = runList_.selected();
    if (!run) return;
    const Question& question = questionNamed(measurement_.asked.question);
    const bool isAnswered = std::ranges::count(run->queries, question.query) > 0;
    std::vector<std::string> arguments;
    if (isAnswered) arguments = {"--question", std::string(question.name)};
    // Unless the user has picked an earlier run, it follows newer ones, and coverage adds up.
    if (run != &runList_.runs().front()) {
        arguments.insert(arguments.end(), {"--run", run->number});
    }
    arguments.insert(arguments.end(), {"--", std::filesystem::absolute(listedDatafile_)});
    // There it finds the project's pca.xml.
    openSiblingWindow("pca-analyzer", DisplayString(XtDisplay(window_)), arguments,
                      measurement_.application.directory);
}

}  // namespace pca
