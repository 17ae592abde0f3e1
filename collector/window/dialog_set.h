// The dialogs that edit the Measurement, each made when its menu item is first chosen.
#pragma once

#include <optional>

#include "collector/window/image_dialog.h"
#include "collector/window/option_dialogs.h"
#include "collector/window/range_dialog.h"
#include "collector/window/recent_dialog.h"

namespace pca {

class DialogSet {
public:
    // `applied` hears of a change of the options, and `replaced` of a whole other measurement.
    DialogSet(const Application& application, Widget window, Measurement& measurement,
              std::function<void()> applied, std::function<void()> replaced);
    DialogSet(const DialogSet&) = delete;
    DialogSet& operator=(const DialogSet&) = delete;

    void openRecent();
    void reloadAll();  // after the measurement was replaced

private:
    template <class Dialog>
    void open(std::optional<Dialog>& dialog, auto&&... arguments) {
        if (!dialog) dialog.emplace(application_, arguments...);
        dialog->show();
    }

    void openName() { open(name_, measurement_.options, applied_); }
    void openInterval() { open(interval_, measurement_.options, applied_); }
    void openControl() { open(control_, measurement_.options, applied_); }
    void openEvents() { open(events_, measurement_, applied_); }
    void openImages() { open(images_, measurement_, applied_); }
    void openCounting();
    void openCoverage();

    const Application& application_;
    Measurement& measurement_;
    std::function<void()> applied_;
    std::function<void()> replaced_;
    std::optional<CollectionNameDialog> name_;
    std::optional<IntervalDialog> interval_;
    std::optional<RunControlDialog> control_;
    std::optional<EventsDialog> events_;
    std::optional<ImageDialog> images_;
    std::optional<RangeDialog> counting_;
    std::optional<RangeDialog> coverage_;
    std::optional<RecentDialog> recent_;
};

}  // namespace pca
