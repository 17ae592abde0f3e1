#include "common/parts/renumbering.h"

#include <algorithm>

namespace pca {

void Renumbering::Ids::operator()(std::uint32_t& id) {
    if (id == 0) return;
    const auto [entry, isNew] = known_.try_emplace(id, last_ + 1);
    if (isNew) ++last_;
    id = entry->second;
}

// A column is mostly in long runs of one id.
void Renumbering::Ids::operator()(std::vector<std::uint32_t>& column) {
    std::uint32_t before = 0;
    std::uint32_t after = 0;
    for (std::uint32_t& id : column) {
        if (id != before) (*this)(after = before = id);
        id = after;
    }
}

void Renumbering::beginPart(Nanoseconds shift) {
    shift_ = shift;
    for (Ids* ids : {&processes_, &threads_, &files_, &regions_}) ids->beginPart();
    partsImages_.clear();
    partsStacks_.assign(1, 0);
}

// One whose entry was lost stays unknown.
std::uint32_t Renumbering::imageOf(std::uint32_t id) const {
    const auto found = partsImages_.find(id);
    return id == markerImage ? id : found != partsImages_.end() ? found->second : noIndex;
}

StackId Renumbering::stackOf(StackId id) const {
    return id < partsStacks_.size() ? partsStacks_[id] : noIndex;
}

void Renumbering::renumber(std::vector<StackId>& stacks) const {
    for (StackId& stack : stacks) stack = stackOf(stack);
}

void Renumbering::shift(Microseconds& time) {
    time += shift_ / 1000;
    latest_ = std::max(latest_, time);
}

void Renumbering::shiftEach(std::vector<Microseconds>& times) {
    for (Microseconds& time : times) shift(time);
}

void Renumbering::shiftEachExactly(std::vector<Nanoseconds>& times) {
    for (Nanoseconds& time : times) latest_ = std::max(latest_, (time += shift_) / 1000);
}

bool Renumbering::apply(Roster& roster) {
    std::erase_if(roster.images, [&](ImageUse& image) {
        const auto [entry, isNew] =
            images_.try_emplace({image.key, image.path}, images_.size() + 1);
        partsImages_[image.id] = entry->second;
        return !isNew;
    });
    for (ImageUse& image : roster.images) image.id = imageOf(image.id);
    for (ProcessInfo& process : roster.processes) {
        processes_(process.id);
        processes_(process.parent);
    }
    for (ThreadInfo& thread : roster.threads) {
        threads_(thread.id);
        processes_(thread.process);
        shift(thread.start);
        if (thread.end != 0) shift(thread.end);
    }
    std::erase_if(roster.omissions, [&](const Omission& omission) {
        return !omissions_.emplace(omission.what, omission.why).second;
    });
    return roster != Roster{};
}

bool Renumbering::apply(Stacks& stacks) {
    // After a lost frame, the stacks of the later ones are unknown too.
    if (stacks.first != partsStacks_.size()) return false;
    Stacks fresh{static_cast<StackId>(nodes_.size() + 1), {}, {}, {}};
    for (std::size_t i = 0; i < stacks.parent.size(); ++i) {
        const Node node{stackOf(stacks.parent[i]), imageOf(stacks.image[i]), stacks.address[i]};
        const auto [entry, isNew] = nodes_.try_emplace(node, nodes_.size() + 1);
        partsStacks_.push_back(entry->second);
        if (!isNew) continue;
        fresh.parent.push_back(node.parent);
        fresh.image.push_back(node.image);
        fresh.address.push_back(node.address);
    }
    stacks = std::move(fresh);
    return !stacks.parent.empty();
}

bool Renumbering::apply(TimeSlices& slices) {
    threads_(slices.thread);
    shiftEach(slices.end);
    renumber(slices.stack);
    return true;
}

bool Renumbering::apply(Probes& probes) {
    probes.image = imageOf(probes.image);
    return probed_.insert(probes.image).second;
}

bool Renumbering::apply(Counts& counts) {
    threads_(counts.thread);
    counts.image = imageOf(counts.image);
    shift(counts.time);
    return true;
}

bool Renumbering::apply(Calls& calls) {
    threads_(calls.thread);
    shift(calls.time);
    renumber(calls.stack);
    renumber(calls.caller);
    return true;
}

bool Renumbering::apply(SystemCalls& calls) {
    threads_(calls.thread);
    shiftEachExactly(calls.start);
    renumber(calls.stack);
    files_(calls.transfers.file);
    return true;
}

bool Renumbering::apply(Files& files) {
    for (FileInfo& file : files.files) files_(file.id);
    return true;
}

bool Renumbering::apply(Regions& regions) {
    for (RegionInfo& region : regions.regions) regions_(region.id);
    return true;
}

bool Renumbering::apply(PageFaults& faults) {
    threads_(faults.thread);
    shiftEach(faults.time);
    renumber(faults.stack);
    regions_(faults.region);
    return true;
}

bool Renumbering::apply(Switches& switches) {
    threads_(switches.thread);
    shiftEach(switches.time);
    renumber(switches.stack);
    return true;
}

bool Renumbering::apply(Tasks& tasks) {
    for (TaskInfo& task : tasks.tasks) threads_(task.thread);
    return true;
}

bool Renumbering::apply(Ranks& ranks) {
    for (RankInfo& rank : ranks.ranks) processes_(rank.process);
    return true;
}

bool Renumbering::apply(MpiCalls& calls) {
    threads_(calls.thread);
    shiftEachExactly(calls.start);
    renumber(calls.stack);
    return true;
}

}  // namespace pca
