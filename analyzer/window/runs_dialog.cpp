#include "analyzer/window/runs_dialog.h"

#include <algorithm>
#include <ranges>

#include "analyzer/chart/run_text.h"
#include "analyzer/model/run_edits.h"
#include "common/base/counted.h"
#include "common/base/error.h"
#include "common/base/printable.h"
#include "common/motif/callback.h"

namespace pca {
namespace {

constexpr std::size_t widestColumn = 24;

// The rows of `pca runs`, in columns of a font whose letters are all as wide.
std::vector<std::string> linesOf(const Chart& runs) {
    std::vector<std::string> lines(runs.rows.size());
    for (std::size_t column = 0; column < runs.columns.size(); ++column) {
        std::size_t width = 0;
        for (const Row& row : runs.rows) width = std::max(width, displayWidth(row.cells[column]));
        if (column + 1 < runs.columns.size()) width = std::min(width, widestColumn);
        for (std::size_t row = 0; row < lines.size() && width > 0; ++row) {
            const std::string_view text = firstColumns(runs.rows[row].cells[column], width);
            lines[row].append(text).append(width + 2 - displayWidth(text), ' ');
        }
    }
    return {lines.rbegin(), lines.rend()};
}

}  // namespace

SideOperand sideOf(const Model& model, const std::vector<const Run*>& runs) {
    SideOperand side{model.paths().at(runs.at(0)->file), {}};
    for (const Run* run : runs) {
        if (run->file != runs.front()->file) {
            throw Error("The runs to compare with must be in one datafile; merge them first.");
        }
        side.runs.push_back(std::to_string(run->number));
    }
    return side;
}

RunsDialog::RunsDialog(const Application& application, Exploration& exploration)
    : SettingsDialog(application, "runsDialog", [] {}),
      exploration_(exploration),
      list_(child(dialog(), "allRuns")),
      name_(child(dialog(), "newRunName")),
      removeDialog_(application, "removeRunsDialog") {
    focusFirstOn(list_.widget());
    onActivate<&RunsDialog::rename>(dialog(), {"renameRun"}, *this);
    onActivate<&RunsDialog::askToRemove>(dialog(), {"removeRuns"}, *this);
    onActivate<&RunsDialog::compare>(dialog(), {"compareWithRuns"}, *this);
    addCallback<&RunsDialog::showButtons>(
        list_.widget(), CallbackList<XmListCallbackStruct>{XmNextendedSelectionCallback}, *this);
    exploration.listenToRequest([this] {
        if (isOpen() && listed_ != exploration_.answer().sources.shown) list(pickedReferences());
    });
}

void RunsDialog::load() {
    list(exploration_.chart() ? exploration_.chart()->heading.runs : std::vector<std::string>());
}

void RunsDialog::list(const std::vector<std::string>& picked) {
    listed_ = exploration_.answer().sources.shown;
    const Model& model = listed_->model;
    std::vector<std::size_t> indexes;
    for (std::size_t i = 0; i < model.runs().size(); ++i) {
        const std::string reference = model.referenceTo(model.runs().rbegin()[i]);
        if (std::ranges::count(picked, reference) > 0) indexes.push_back(i);
    }
    list_.fill(linesOf(listRuns(model)), indexes);
    showButtons();
}

std::vector<const Run*> RunsDialog::pickedRuns() const {
    std::vector<const Run*> runs;
    for (const std::size_t index : list_.picked()) {
        runs.insert(runs.begin(), &listed_->model.runs().rbegin()[index]);
    }
    return runs;
}

std::vector<std::string> RunsDialog::pickedReferences() const {
    std::vector<std::string> references;
    for (const Run* run : pickedRuns()) references.push_back(listed_->model.referenceTo(*run));
    return references;
}

void RunsDialog::showButtons() {
    const std::vector<const Run*> runs = pickedRuns();
    setSensitive(dialog(), {"newRunName", "renameRun"}, runs.size() == 1);
    setSensitive(dialog(), {"removeRuns", "compareWithRuns"}, !runs.empty());
    // A run that is being collected brings a new list every moment, also while a name is typed.
    if (XmGetFocusWidget(dialog()) != name_.widget()) {
        name_.set(runs.size() == 1 ? runs.front()->start.name : "");
    }
}

void RunsDialog::store() {
    const std::vector<const Run*> runs = pickedRuns();
    if (runs.size() == 1 && name_.value() != runs.front()->start.name) rename();
    // The default is to follow the newest run, and that should not end by the way.
    const std::vector<std::string> references = pickedReferences();
    if (exploration_.chart() && references == exploration_.chart()->heading.runs) return;
    exploration_.adjust([&](Request& request) { request.runs = references; });
}

void RunsDialog::compare() {
    exploration_.compareWith(sideOf(listed_->model, pickedRuns()));
    close();
}

void RunsDialog::rename() {
    renameRun(listed_->model, *pickedRuns().at(0), name_.value());
    exploration_.reload();
}

void RunsDialog::askToRemove() {
    const std::vector<const Run*> runs = pickedRuns();
    std::string question = "Remove " + counted(runs.size(), "run") + "? This cannot be undone.\n";
    for (const Run* run : runs) {
        question += "\n" + describeRun(*run, listed_->model.referenceTo(*run));
    }
    removeDialog_.ask(question, [this, runs, opened = listed_] { remove(opened->model, runs); });
}

void RunsDialog::remove(const Model& model, const std::vector<const Run*>& runs) {
    Step next = exploration_.wanted();
    for (const Run* run : runs) {
        removeRun(model, *run);
        std::erase(next.request.runs, model.referenceTo(*run));
        if (next.baseline && next.baseline->path == model.paths().at(run->file) &&
            std::erase(next.baseline->runs, std::to_string(run->number)) > 0 &&
            next.baseline->runs.empty()) {
            next.baseline.reset();
        }
    }
    exploration_.reloadFor(next);
}

}  // namespace pca
