#include "collector/record/instrumenter.h"

#include <fmt/core.h>

#include <algorithm>

#include "collector/patch/packing.h"
#include "collector/record/names/own_bodies.h"

namespace pca {
namespace {

constexpr std::size_t mostBytesKept = 32 << 20;

std::vector<std::string> eventElements(const ProbeOptions& options) {
    std::vector<std::string> elements(options.events.size());
    std::ranges::transform(options.events, elements.begin(), &EventElement::element);
    return elements;
}

}  // namespace

Instrumenter::Instrumenter(ProbeOptions options, NamingOptions naming, const DiskCache& cache)
    : options_(std::move(options)), naming_(std::move(naming)), cache_(cache) {}

std::shared_ptr<const Rewriting> Instrumenter::rewritingOf(RunImage& image) {
    // Not under the lock, which another image may hold for a long time.
    std::call_once(image.ownKnown,
                   [&] { image.own = isOwnImage(*image.file, image.namedProgram, naming_); });
    if (!image.own) return nullptr;

    const std::lock_guard lock(mutex_);
    const auto known =
        std::ranges::find_if(recent_, [&](const auto& entry) { return entry.first == image.id; });
    if (known != recent_.end()) {
        recent_.splice(recent_.begin(), recent_, known);
        return known->second;
    }
    auto rewriting = make(image);
    image.file->releasePages();
    for (const std::uint32_t event : rewriting->eventsLeftOut()) {
        unprobed_.insert(options_.events.at(event - 1).element);
    }
    if (!image.counters && options_.counts) image.counters = rewriting->table();

    std::size_t kept = rewriting->planBytes();
    recent_.remove_if(
        [&](const auto& entry) { return (kept += entry.second->planBytes()) > mostBytesKept; });
    return recent_.emplace_front(image.id, std::move(rewriting)).second;
}

std::shared_ptr<const Rewriting> Instrumenter::make(const RunImage& image) {
    const std::vector<BodyExtent> extents = findBodies(image.file, naming_);
    const ProbeChoice choice = choose(image, extents);

    // The bodies depend on the debug file too.
    std::string purpose =
        fmt::format("rewriting {} {} ", static_cast<int>(options_.probing), options_.tracesCalls);
    for (const BodyExtent& extent : extents) pack(purpose, extent);
    purpose.append(choice.counted.begin(), choice.counted.end());
    for (const auto& [address, number] : choice.events)
        purpose += fmt::format(" {}={}", address, number);
    return std::make_shared<Rewriting>(cache_.get(*image.file, purpose, [&] {
        const std::vector<Body> bodies = buildFlowGraphs(*image.file, extents);
        return Rewriting(*image.file, bodies, choice).bytes();
    }));
}

ProbeChoice Instrumenter::choose(const RunImage& image, const std::vector<BodyExtent>& bodies) {
    ProbeChoice choice{options_.probing, options_.tracesCalls, {}, {}};
    for (const auto& elements : matchElements(image.file, bodies, options_.only, naming_)) {
        choice.counted.push_back(options_.counts && (options_.only.empty() || !elements.empty()));
        for (const std::size_t element : elements) matched_.insert(options_.only[element]);
    }
    const std::vector<std::string> elements = eventElements(options_);
    std::uint32_t event = 0;
    for (const auto& beginnings : findBeginnings(image.file, elements, naming_)) {
        if (!beginnings.empty()) matched_.insert(elements[event]);
        ++event;
        for (const FileAddress codepath : beginnings) choice.events[number(codepath)] = event;
    }
    return choice;
}

ElementProblems Instrumenter::elementProblems() {
    const std::lock_guard lock(mutex_);
    std::vector<std::string> elements = eventElements(options_);
    elements.insert(elements.begin(), options_.only.begin(), options_.only.end());
    std::erase_if(elements, [&](const std::string& element) { return matched_.contains(element); });
    return {elements, unprobed_};
}

}  // namespace pca
