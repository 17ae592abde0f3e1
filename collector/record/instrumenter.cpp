#include "collector/record/instrumenter.h"

#include <fmt/core.h>

#include <algorithm>

#include "collector/patch/packing.h"
#include "collector/record/names/own_bodies.h"

namespace pca {
namespace {

constexpr std::size_t mostBytesKept = 32 << 20;

}  // namespace

Instrumenter::Instrumenter(CountingOptions options, NamingOptions naming, const DiskCache& cache)
    : options_(std::move(options)), naming_(std::move(naming)), cache_(cache) {}

std::shared_ptr<const Rewriting> Instrumenter::rewritingOf(Image& image) {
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
    if (!image.counters) image.counters = rewriting->table();

    std::size_t kept = rewriting->planBytes();
    recent_.remove_if(
        [&](const auto& entry) { return (kept += entry.second->planBytes()) > mostBytesKept; });
    return recent_.emplace_front(image.id, std::move(rewriting)).second;
}

std::shared_ptr<const Rewriting> Instrumenter::make(const Image& image) {
    const std::vector<BodyExtent> extents = findBodies(image.file, naming_);
    const std::vector<bool> chosen = choose(image, extents);

    // The bodies depend on the debug file too.
    std::string purpose =
        fmt::format("rewriting {} {} ", static_cast<int>(options_.probing), options_.tracesCalls);
    for (const BodyExtent& extent : extents) pack(purpose, extent);
    purpose.append(chosen.begin(), chosen.end());
    return std::make_shared<Rewriting>(cache_.get(*image.file, purpose, [&] {
        const std::vector<Body> bodies = buildFlowGraphs(*image.file, extents);
        return Rewriting(*image.file, bodies, chosen, options_).bytes();
    }));
}

std::vector<bool> Instrumenter::choose(const Image& image, const std::vector<BodyExtent>& bodies) {
    if (options_.only.empty()) return std::vector<bool>(bodies.size(), true);
    std::vector<bool> chosen;
    for (const auto& elements : matchElements(image.file, bodies, options_.only, naming_)) {
        chosen.push_back(!elements.empty());
        matched_.insert(elements.begin(), elements.end());
    }
    return chosen;
}

std::vector<std::string> Instrumenter::unmatchedElements() {
    const std::lock_guard lock(mutex_);
    std::vector<std::string> unmatched;
    for (std::size_t index = 0; index < options_.only.size(); ++index) {
        if (!matched_.contains(index)) unmatched.push_back(options_.only[index]);
    }
    return unmatched;
}

}  // namespace pca
