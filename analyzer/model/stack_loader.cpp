#include "analyzer/model/stack_loader.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace pca {
namespace {

std::string nameOf(Marker marker) {
    switch (marker) {
        case Marker::unknownCode: return "(unknown code)";
        case Marker::cutShort: return "(cut short)";
        case Marker::omittedFrames: return "(omitted frames)";
        case Marker::unsampled: return "(unsampled)";
        case Marker::processExit: return "(process exit)";
        case Marker::notMeasured: return "(not measured)";
        case Marker::outsideCall: return "(stopped or paging)";
        case Marker::heldByPca: return "(held by PCA)";
    }
    return "(unknown)";
}

// Each node's place in depth-first order, given that a parent comes before its children.
std::vector<Node> depthFirstOrder(const std::vector<Node>& parent) {
    std::vector<Node> size(parent.size(), 1);
    for (Node node = parent.size(); node-- > 0;) {
        if (parent[node] != noIndex) size[parent[node]] += size[node];
    }
    std::vector<Node> place(parent.size());
    std::vector<Node> nextChild(parent.size());
    Node nextRoot = 0;
    for (Node node = 0; node < parent.size(); ++node) {
        Node& next = parent[node] == noIndex ? nextRoot : nextChild[parent[node]];
        place[node] = std::exchange(next, next + size[node]);
        nextChild[node] = place[node] + 1;
    }
    return place;
}

}  // namespace

StackLoader::StackLoader(PlaceNamer& namer)
    : namer_(namer),
      emptyStack_(addFrames(noIndex, namer.standIn("(no stack)"))),
      lostStack_(addFrames(noIndex, namer.standIn("(lost stack)"))) {}

Node StackLoader::addFrames(Node parent, SiteRange sites) {
    for (std::uint32_t i = 0; i < sites.count; ++i) {
        parent_.push_back(parent);
        site_.push_back(sites.first + i);
        parent = parent_.size() - 1;
    }
    return parent;
}

void StackLoader::addRun(const std::vector<ImageUse>& images, std::vector<Stacks> parts,
                         bool ofEntries) {
    std::unordered_map<std::uint32_t, PlaceNamer::Build*> builds;
    for (const ImageUse& image : images) builds[image.id] = &namer_.buildOf(image);
    const auto sitesOf = [&](std::uint32_t image, FileAddress address) {
        if (image == markerImage) return namer_.standIn(nameOf(static_cast<Marker>(address)));
        const auto build = builds.find(image);
        if (build == builds.end()) return namer_.standIn("(lost image)");
        return ofEntries ? namer_.openingAt(*build->second, address)
                         : namer_.sitesAt(*build->second, address);
    };
    const auto isSplitOff = [&](std::uint32_t image, FileAddress address) {
        return builds.contains(image) && builds[image]->splitOffEntries.contains(address);
    };
    const auto routineAt = [&](std::uint32_t site) { return namer_.places().sites[site].routine; };

    IdMap& nodes = nodeOfStack_.emplace_back(lostStack_);
    std::ranges::sort(parts, {}, &Stacks::first);
    for (const Stacks& part : parts) {
        for (std::uint32_t i = 0; i < part.parent.size(); ++i) {
            const Node parent = part.parent[i] == 0 ? noIndex : nodes[part.parent[i]];
            const SiteRange sites = sitesOf(part.image[i], part.address[i]);
            const bool goesOn = ofEntries && isSplitOff(part.image[i], part.address[i]);
            if (goesOn) goingOn_.emplace(nodeOfStack_.size() - 1, part.first + i);
            const bool staysIn =
                goesOn && parent != noIndex && routineAt(site_[parent]) == routineAt(sites.first);
            nodes.set(part.first + i, staysIn ? parent : addFrames(parent, sites));
        }
    }
    nodes.set(0, emptyStack_);
}

StackLoader::Result StackLoader::finish() && {
    std::vector<Node> place = depthFirstOrder(parent_);
    const std::size_t size = place.size();
    const std::uint32_t cutShort = namer_.standIn(nameOf(Marker::cutShort)).first;

    StackTree tree{std::vector(size, noIndex), std::vector(size, 0U), std::vector(size, 0U),
                   std::vector<std::uint8_t>(size), std::vector<std::uint8_t>(size)};
    for (Node node = 0; node < size; ++node) {
        tree.site[place[node]] = site_[node];
        if (parent_[node] != noIndex) tree.parent[place[node]] = place[parent_[node]];
    }
    for (Node node = 0; node < size; ++node) {
        const Node parent = tree.parent[node];
        tree.depth[node] = parent == noIndex ? 0 : tree.depth[parent] + 1;
        tree.whole[node] = parent == noIndex ? tree.site[node] != cutShort : tree.whole[parent];
    }
    for (IdMap& nodes : nodeOfStack_) nodes.renumber(place);
    return {std::move(tree), std::move(nodeOfStack_), std::move(place)};
}

}  // namespace pca
