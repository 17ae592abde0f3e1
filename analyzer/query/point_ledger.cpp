#include "analyzer/query/point_ledger.h"

#include <algorithm>
#include <map>

#include "analyzer/query/scan.h"
#include "analyzer/query/tabulate.h"

namespace pca {

PointLedger::PointLedger(Selection& selection, const Series& series)
    : selection_(selection),
      series_(series),
      useAt_(selection.plan().profile->stacks.size(), noIndex),
      firstUse_(series.facts->pointCount, noIndex),
      ifNotRun_(series.facts->pointCount, PointState::uncovered),
      ran_(series.facts->pointCount) {
    chooseUses();
    for (const Context& all : scanFacts(selection, series, {}, Frames::passing).contexts) {
        for (const FrameTally& frame : all.frames) {
            if (useAt_[frame.node] != noIndex) ran_[uses_[useAt_[frame.node]].point] = true;
        }
    }
    forEachPoint([&](std::uint32_t point, const Site& site) {
        const bool isBranch = series.reading == Reading::branchPoints;
        if (selection.excuses().of(site.module).find(site.line, isBranch) != nullptr &&
            ifNotRun_[point]) {
            ifNotRun_[point] = PointState::accepted;
        }
        if (const std::optional<PointState> state = stateOf(point)) total_.add(*state);
    });
    if (series.reading == Reading::linePoints && !selection.plan().project.entries.empty() &&
        std::ranges::none_of(selection.plan().request.filters, isPlace, &Filter::key)) {
        findCoveredEntries();
    }
}

const Site& PointLedger::siteOf(const PointUse& use) const {
    const Profile& profile = *selection_.plan().profile;
    return profile.places.sites[profile.stacks.site[use.node]];
}

void PointLedger::chooseUses() {
    const std::vector<bool> builds = selection_.passingBuilds(series_);
    for (const PointUse& use : series_.facts->uses) {
        if (!builds[use.build] || !selection_.counts(use.node, series_)) continue;
        useAt_[use.node] = uses_.size();
        if ((use.probed || use.unprobed) && firstUse_[use.point] == noIndex)
            firstUse_[use.point] = uses_.size();
        if (use.unprobed) ifNotRun_[use.point].reset();
        uses_.push_back(use);
    }
}

void PointLedger::findCoveredEntries() {
    std::map<std::size_t, bool> allRan;  // by entry
    forEachPoint([&](std::uint32_t point, const Site& site) {
        for (const AcceptedLines& lines : selection_.excuses().of(site.module).accepted) {
            if (!lines.entry || site.line < lines.first || site.line > lines.last) continue;
            bool& all = allRan.try_emplace(*lines.entry, true).first->second;
            all = all && ran_[point];
        }
    });
    for (const auto& [entry, all] : allRan) {
        if (all) selection_.excuses().noteCovered(entry);
    }
}

std::vector<std::uint64_t> PointLedger::counts() const {
    const Measure measure{"", "", countColumn, std::nullopt};
    Series series = series_;
    series.measure = &measure;
    std::vector<std::uint64_t> counts(ran_.size());
    for (const Context& all : scanFacts(selection_, series, {}, Frames::passing).contexts) {
        for (const FrameTally& frame : all.frames) {
            if (useAt_[frame.node] == noIndex) continue;
            counts[uses_[useAt_[frame.node]].point] +=
                static_cast<std::uint64_t>(frame.tally.value);
        }
    }
    return counts;
}

}  // namespace pca
