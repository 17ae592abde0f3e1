#include "analyzer/window/runs_panel.h"

#include <algorithm>
#include <filesystem>

#include "common/base/counted.h"
#include "common/base/printable.h"
#include "common/motif/callback.h"

namespace pca {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t mostRunsInMenu = 20;
constexpr std::size_t labelWidth = 16;

// The entries that are no run.
constexpr const char* currentBuilds = "current";  // the default of coverage
constexpr const char* chosenOnes = "chosen";
constexpr const char* chooseMore = "more";
constexpr const char* none = "none";
constexpr const char* otherFile = "file";

// Two of these menus share a row with the question, also if their names are all in capitals.
std::string fitted(const std::string& label) {
    const std::string text = printable(label);
    const auto isWide = [](char letter) {
        return (letter >= 'A' && letter <= 'Z') || letter == 'm' || letter == 'w' || letter == '@';
    };
    for (std::size_t columns = labelWidth;; --columns) {
        const std::string_view start = firstColumns(text, columns);
        const std::string shown = std::string(start) + (start.size() < text.size() ? "…" : "");
        if (displayWidth(shown) + std::ranges::count_if(start, isWide) <= labelWidth) return shown;
    }
}

std::string labelOf(const Run& run, const Model& model) {
    const std::string number = std::to_string(run.number);
    if (!run.start.name.empty()) return fitted(number + ": " + run.start.name);
    if (model.paths().size() == 1) return "Run " + number;
    return fitted(number + " of " + fs::path(model.paths()[run.file]).stem().string());
}

}  // namespace

RunsPanel::RunsPanel(const Application& application, Widget window, Exploration& exploration)
    : application_(application),
      window_(window),
      exploration_(exploration),
      runs_(child(window, "runs"), [this](auto& key) { chooseRun(key); }),
      baseline_(child(window, "baseline"), [this](auto& key) { chooseBaseline(key); }),
      baselineDialog_(application, "baselineDialog", [this](const std::string& path) {
          exploration_.compareWith(parseSide(nearPath(path)));
      }) {
    onActivate<&RunsPanel::listRuns>(window, {"runsItem"}, *this);
    onActivate<&RunsPanel::browseBaseline>(window, {"baselineItem"}, *this);
    exploration.listenToRequest([this] {
        setSensitive(window_, {"runsItem", "baselineItem"}, exploration_.model() != nullptr);
        showRuns();
        showBaseline();
    });
}

std::vector<MenuChoice> RunsPanel::choicesOfRuns(const std::string& current) const {
    const Model& model = *exploration_.model();
    std::vector<MenuChoice> choices;
    for (auto run = model.runs().rbegin(); run != model.runs().rend(); ++run) {
        const std::string reference = model.referenceTo(*run);
        if (choices.size() >= mostRunsInMenu && reference != current) continue;
        choices.push_back(
            {reference, labelOf(*run, model), run->has(exploration_.request().query)});
    }
    return choices;
}

void RunsPanel::showRuns() {
    const Model* model = exploration_.model();
    if (model == nullptr || model->runs().empty()) return runs_.show({}, "", false);
    const Request& request = exploration_.wanted().request;
    const bool isShown = exploration_.chart() && &exploration_.wanted() == &exploration_.step();
    const bool accumulates =
        queryNamed(request.query).method == Method::covered && model->runs().size() > 1;
    const std::vector<std::string>& runs =
        isShown ? exploration_.chart()->heading.runs : request.runs;
    const std::string current = accumulates && request.runs.empty()           ? currentBuilds
                                : std::ranges::count(request.runs, "all") > 0 ? "all"
                                : runs.size() > 1                             ? chosenOnes
                                : runs.empty() ? model->referenceTo(model->runs().back())
                                               : runs.front();

    std::vector<MenuChoice> choices = choicesOfRuns(current);
    if (accumulates) choices.insert(choices.begin(), {currentBuilds, "Current builds"});
    if (current == chosenOnes) choices.push_back({chosenOnes, counted(runs.size(), "run")});
    if (model->runs().size() > 1) choices.push_back({"all", "All runs"});
    choices.push_back({chooseMore, "Choose..."});
    runs_.show(choices, current);
}

void RunsPanel::showBaseline() {
    const Model* model = exploration_.model();
    if (model == nullptr) return baseline_.show({}, "", false);
    const std::optional<SideOperand>& side = exploration_.wanted().baseline;
    std::string current = side ? chosenOnes : none;
    for (const Run& run : model->runs()) {
        if (side && side->path == model->paths()[run.file] &&
            side->runs == std::vector{std::to_string(run.number)}) {
            current = model->referenceTo(run);
        }
    }
    std::vector<MenuChoice> choices = choicesOfRuns(current);
    choices.insert(choices.begin(), {none, "None"});
    if (current == chosenOnes) {
        choices.push_back({chosenOnes, side->runs.size() > 1
                                           ? counted(side->runs.size(), "run")
                                           : fitted(fs::path(side->path).filename())});
    }
    choices.push_back({otherFile, "Datafile..."});
    baseline_.show(choices, current, infoOf(exploration_.wanted().view()).compares);
}

void RunsPanel::chooseRun(const std::string& key) {
    if (key == chosenOnes || key == chooseMore) {
        showRuns();
        return listRuns();
    }
    exploration_.adjust([&](Request& request) {
        request.runs = {key};
        if (key == currentBuilds) request.runs.clear();
    });
}

void RunsPanel::chooseBaseline(const std::string& key) {
    if (key == none) return exploration_.compareWith(std::nullopt);
    if (key == chosenOnes) return;
    if (key == otherFile) {
        showBaseline();
        return browseBaseline();
    }
    const Model& model = *exploration_.model();
    exploration_.compareWith(sideOf(model, {model.runsCalled(key).front()}));
}

void RunsPanel::listRuns() {
    if (!runsDialog_) runsDialog_.emplace(application_, exploration_);
    runsDialog_->show();
}

void RunsPanel::browseBaseline() {
    baselineDialog_.show(fs::path(exploration_.model()->paths().front()).parent_path());
}

}  // namespace pca
