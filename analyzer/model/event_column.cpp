#include "analyzer/model/event_column.h"

#include <algorithm>
#include <map>

namespace pca {
namespace {

using Mark = EventMark;
using Marks = std::vector<Mark>;  // ascending

// Makes a row of its own of the first part of row `i`, up to `time`.
void splitRow(FactBlock& block, std::size_t i, std::size_t durationColumn, Microseconds time) {
    const auto repeat = [&](auto& column) { column.push_back(column[i]); };
    repeat(block.stack);
    repeat(block.thread);
    std::ranges::for_each(block.codes, repeat);
    std::ranges::for_each(block.values, repeat);

    std::vector<std::uint64_t>& durations = block.values[durationColumn];
    const Microseconds rest = block.end[i] - time;
    const auto restSamples = static_cast<std::uint32_t>(
        block.samples[i] * (static_cast<double>(rest) / static_cast<double>(durations[i])));
    block.end.push_back(time);
    block.samples.push_back(block.samples[i] - restSamples);
    block.samples[i] = restSamples;
    durations.back() -= rest;
    durations[i] = rest;
}

// A sample saw its stack at its end, but a wait had the same stack all along.
void splitWaits(FactBlock& block, const Facts& facts, const Marks& marks) {
    const std::size_t durations = facts.durationColumn.value();
    for (std::size_t i = 0, count = block.end.size(); i < count; ++i) {
        if (!facts.waits->holds(block, i)) continue;
        const Microseconds start = block.end[i] - block.values[durations][i];
        Microseconds done = start;
        for (auto mark = std::ranges::upper_bound(marks, start, {}, &Mark::time);
             mark != marks.end() && mark->time < block.end[i]; ++mark) {
            if (mark->time > done) splitRow(block, i, durations, mark->time);
            done = mark->time;
        }
    }
}

void addColumn(FactBlock& block, const Facts& facts, const Marks& marks) {
    if (facts.waits && !marks.empty()) splitWaits(block, facts, marks);
    std::vector<std::uint32_t> codes(block.end.size());
    for (std::size_t i = 0; i < codes.size(); ++i) {
        // A snapshot or a wait that ends with an event belongs to the stretch before it.
        const bool isSample = facts.waits && !facts.waits->holds(block, i);
        codes[i] = eventBefore(marks, block.end[i] + (isSample ? 1 : 0));
    }
    block.codes.push_back(std::move(codes));
}

}  // namespace

std::uint32_t eventBefore(const std::vector<EventMark>& marks, Microseconds end) {
    const auto next = std::ranges::lower_bound(marks, end, {}, &Mark::time);
    return next == marks.begin() ? 0 : std::prev(next)->code;
}

void addEvents(std::span<const RunSource> sources, Profile& profile) {
    std::vector<std::string> labels{"(no event)"};
    std::map<std::string, std::uint32_t> codes;
    for (std::size_t run = 0; run < sources.size(); ++run) {
        ProfiledRun& loaded = profile.runs[run];
        for (const Events& events : sources[run].file->readAll<Events>(
                 FrameKind::events, loaded.run.id, loaded.lostFrames)) {
            for (std::size_t i = 0; i < events.time.size(); ++i) {
                const auto [entry, isNew] = codes.try_emplace(events.name[i], labels.size());
                if (isNew) labels.push_back(events.name[i]);
                loaded.events.push_back({events.time[i], entry->second});
            }
        }
        std::ranges::stable_sort(loaded.events, {}, &Mark::time);
    }
    for (auto& [reading, facts] : profile.facts) {
        for (FactBlock& block : facts.blocks)
            addColumn(block, facts, profile.runs[block.run].events);
        facts.attributes.push_back({Viewpoint::event, facts.codeCounts.size(), labels});
        facts.codeCounts.push_back(labels.size());
    }
}

}  // namespace pca
