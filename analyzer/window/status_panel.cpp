#include "analyzer/window/status_panel.h"

#include <fmt/core.h>

#include "common/motif/callback.h"

namespace pca {
namespace {

constexpr std::chrono::milliseconds tickTime{100};

// Names may be shortened in the chart, and a reason has no room there at all.
std::string describeSelection(const Exploration& exploration) {
    std::string text;
    for (const auto& key : exploration.selectedKeys()) {
        text += (text.empty() ? "" : ";  ") + key->label;
        if (!key->detail.empty()) text += "  (" + key->detail + ")";
    }
    if (const auto row = exploration.selectedRow()) {
        const std::optional<LineMark>& mark = exploration.chart()->rows[*row].mark;
        if (mark && !mark->reason.empty()) text += "  Accepted: " + mark->reason;
    }
    return text;
}

}  // namespace

StatusPanel::StatusPanel(Widget window, Exploration& exploration)
    : window_(window),
      exploration_(exploration),
      commandBar_(window),
      tick_(window, [this] { showWork(); }) {
    onActivate<&Exploration::cancelWork>(window, {"cancelWork"}, exploration);
    for (BackgroundWork* worker : exploration.workers()) watch(*worker);
    exploration.listen([this](Exploration::Change) {
        setLabel(child(window_, "selectionDetail"), describeSelection(exploration_));
        setLabel(child(window_, "latestDeed"), exploration_.status());
        commandBar_.show(exploration_.answer().command);
        showWork();
    });
}

void StatusPanel::watch(BackgroundWork& worker) {
    const std::size_t index = watches_.size();
    const auto finish = [this, &worker, index] {
        std::next(watches_.begin(), static_cast<long>(index))->start(worker.descriptor());
        exploration_.finishWork();
    };
    watches_.emplace_back(window_, finish).start(worker.descriptor());
}

void StatusPanel::showWork() {
    const BackgroundWork* busy = nullptr;
    for (const BackgroundWork* worker : exploration_.workers()) {
        if (busy == nullptr && !worker->activity().empty()) busy = worker;
    }
    XtSetMappedWhenManaged(child(window_, "workRow"), busy != nullptr);
    XtSetMappedWhenManaged(child(window_, "commandRow"), busy == nullptr);
    if (busy == nullptr) return tick_.stop();
    setLabel(child(window_, "workActivity"),
             fmt::format("{}: {:.1f} s", busy->activity(),
                         std::chrono::duration<double>(busy->age()).count()));
    setResource(child(window_, "workDone"), XmNvalue, static_cast<int>(100 * busy->fraction()));
    tick_.start(tickTime);
}

}  // namespace pca
