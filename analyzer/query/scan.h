// The one pass over the facts that every chart makes. It applies the filters, and adds up one
// metric by context (the viewpoints that are no place) and by charged frame.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "analyzer/query/selection.h"
#include "analyzer/query/tally.h"

namespace pca {

struct FrameTally {
    Node node = 0;
    Tally tally;
};

struct Context {
    std::array<Item, 3> items{};     // by viewpoint asked for
    std::vector<FrameTally> frames;  // ascending; just one, of no node, unless by frame
};

struct Scan {
    std::vector<Context> contexts;
    GrandTotal total;
};

enum class Frames : std::uint8_t {
    ignored,
    passing,  // by frame
    all,      // by frame, with those that fail the filters on places; they are not in the total
};

Scan scanFacts(Selection& selection, const Series& series, std::span<const Viewpoint> viewpoints,
               Frames frames);

}  // namespace pca
