#include "collector/record/counter_reader.h"

#include <algorithm>

#include "collector/record/call_tree_reader.h"
#include "collector/record/sense.h"

namespace pca {
namespace {

// The codepath that holds the address, and how many of its instructions come before that.
std::optional<std::pair<FileAddress, std::uint32_t>> placeInCodepath(const RunImage& image,
                                                                     FileAddress address) {
    const std::vector<Meaning>& meanings = image.counters->meanings;
    const auto codepath = std::find_if(meanings.rbegin(), meanings.rend(), [&](const Meaning& one) {
        return one.what == Counted::executions && one.address <= address;
    });
    if (codepath == meanings.rend()) return std::nullopt;
    const Code before = segmentAt(*image.file, number(address))
                            .within({number(codepath->address), number(address)});
    return {{codepath->address, decode(before).size()}};
}

void append(Counts& counts, Counted what, FileAddress address, std::uint32_t instructions,
            std::uint64_t count) {
    counts.what.push_back(what);
    counts.address.push_back(address);
    counts.instructions.push_back(instructions);
    counts.count.push_back(count);
}

}  // namespace

void CounterReader::snapshot(Thread& thread) {
    if (thread.family->counted.empty() || thread.info.tid == 0) return;
    now_ = clock_.now();
    thread.family->area.readCounters(
        thread.slotIndex, [&](std::uint64_t first, const CounterPage& page) {
            CounterPage& seen = thread.countersSeen[first];
            for (std::size_t index = 0; index < page.size(); ++index) {
                if (page[index] == seen[index]) continue;
                if (first + index >= thread.family->countersAllotted() ||
                    !countMakesSense(seen[index], page[index], now_)) {
                    return census_.noteScribble(thread);
                }
                const std::uint64_t more = page[index] - std::exchange(seen[index], page[index]);
                if (!census_.paused()) add(thread, first + index, more);
            }
        });
    Calls calls = readCallTree(thread, now_, stacks_, census_);
    if (!calls.count.empty() && !census_.paused()) batch_.calls.push_back(std::move(calls));
}

void CounterReader::takeLast(Thread& thread) {
    if (thread.family->area.counterCapacity() == 0) return;
    snapshot(thread);
    // The process has ended, or this is its exec.
    if (thread.process->liveThreads == (thread.ended ? 0 : 1)) addBreaks(*thread.process);
    thread.edgesSeen = {};
    thread.countersSeen.clear();
    thread.family->area.zeroCounters(thread.slotIndex);
}

void CounterReader::add(Thread& thread, std::uint64_t counter, std::uint64_t count) {
    const auto [image, meanings] = thread.family->meaningsOf(counter);
    for (const Meaning& meaning : meanings) {
        append(countsOf(thread.info.id, *image), meaning.what, meaning.address, 0, count);
    }
}

void CounterReader::noteBreak(Thread& thread, TargetAddress pc, std::int64_t change) {
    const Mapping* mapping = thread.process->map->find(pc);
    if (mapping == nullptr || census_.paused()) return;
    auto& breaks = thread.process->breaks;
    const auto entry = breaks.try_emplace({mapping->image, mapping->bias.toFile(pc)}).first;
    if (change > 0) entry->second.thread = thread.info.id;
    if ((entry->second.count += change) == 0) breaks.erase(entry);
}

// A handler may go on past the instruction that faulted, which makes up for the break there.
void CounterReader::addBreaks(Process& process) {
    struct Break {
        std::uint32_t instructions;
        std::int64_t count;
        std::uint32_t thread;
    };
    std::map<std::pair<std::shared_ptr<RunImage>, FileAddress>, std::vector<Break>> byCodepath;
    for (const auto& [where, breaks] : std::exchange(process.breaks, {})) {
        std::int64_t count = breaks.count;
        const auto& [image, address] = where;
        const auto place = image->counters ? placeInCodepath(*image, address) : std::nullopt;
        if (!place) continue;
        std::vector<Break>& earlier = byCodepath[{image, place->first}];
        for (auto other = earlier.rbegin(); other != earlier.rend() && count < 0; ++other) {
            const std::int64_t madeUp = std::min(other->count, -count);
            other->count -= madeUp;
            count += madeUp;
        }
        if (count > 0) earlier.push_back({place->second, count, breaks.thread});
        if (count < 0) {
            census_.omit({"some executions in " + image->file->path(),
                          "the program jumped into the middle of a codepath"});
        }
    }
    for (const auto& [codepath, breaks] : byCodepath) {
        for (const auto [instructions, count, thread] : breaks) {
            if (count == 0) continue;
            append(countsOf(thread, *codepath.first), Counted::brokenOff, codepath.second,
                   instructions, count);
        }
    }
}

Counts& CounterReader::countsOf(std::uint32_t thread, const RunImage& image) {
    std::vector<Counts>& all = batch_.counts;
    if (all.empty() || all.back().thread != thread || all.back().image != image.id ||
        all.back().time != now_) {
        Counts& counts = all.emplace_back();
        counts.thread = thread;
        counts.image = image.id;
        counts.time = now_;
    }
    return all.back();
}

}  // namespace pca
