#include "collector/window/dialog_set.h"

#include "common/motif/callback.h"

namespace pca {

DialogSet::DialogSet(const Application& application, Widget window, Measurement& measurement,
                     std::function<void()> applied, std::function<void()> replaced)
    : application_(application),
      measurement_(measurement),
      applied_(std::move(applied)),
      replaced_(std::move(replaced)) {
    onActivate<&DialogSet::openName>(window, {"collectionNameItem"}, *this);
    onActivate<&DialogSet::openCounting>(window, {"countingRangeItem"}, *this);
    onActivate<&DialogSet::openCoverage>(window, {"coverageRangeItem"}, *this);
    onActivate<&DialogSet::openInterval>(window, {"intervalItem"}, *this);
    onActivate<&DialogSet::openEvents>(window, {"eventsItem"}, *this);
    onActivate<&DialogSet::openControl>(window, {"runControlItem"}, *this);
    onActivate<&DialogSet::openImages>(window, {"imageItem"}, *this);
    onActivate<&DialogSet::openRecent>(window, {"recentItem"}, *this);
}

void DialogSet::openCounting() {
    open(counting_, "countingRangeDialog", measurement_, measurement_.options.counting, applied_);
}

void DialogSet::openCoverage() {
    open(coverage_, "coverageRangeDialog", measurement_, measurement_.options.coverage, applied_);
}

void DialogSet::openRecent() {
    open(recent_, measurement_, [this] {
        replaced_();
        reloadAll();
    });
}

void DialogSet::reloadAll() {
    if (name_) name_->reload();
    if (interval_) interval_->reload();
    if (control_) control_->reload();
    if (events_) events_->reload();
    if (images_) images_->reload();
    if (counting_) counting_->reloadAll();
    if (coverage_) coverage_->reloadAll();
}

}  // namespace pca
