// What each thread did when. The facts are added up in a few hundred bins of time, so that the work
// of drawing does not depend on their number. A filter on time gives the same number of finer bins.
//
// The request's first viewpoint makes the lanes, and its second the layers that are stacked in
// each.
#pragma once

#include "analyzer/chart/chart.h"
#include "common/datafile/records.h"

namespace pca {

class Selection;
struct Plan;

struct Timeline {
    struct Slot {
        std::uint32_t bin = 0;
        std::uint32_t layer = 0;
        double amount = 0;  // in `unit`
    };
    // The first event of a bin, which stands for all of them.
    struct Marker {
        Microseconds time = 0;
        std::string name;  // printable
        std::size_t count = 0;
    };
    // From one lane to another. Times are nanoseconds.
    struct Message {
        std::uint64_t sent = 0;
        std::uint64_t received = 0;
        std::uint32_t sender = 0;
        std::uint32_t receiver = 0;
        float cost = 0;  // time in the calls at both ends
    };

    Microseconds origin = 0;
    Microseconds binWidth = 0;
    std::vector<std::shared_ptr<const Key>> bins;
    // States in their own order, and anything else by amount. Empty if lanes are not split.
    std::vector<std::shared_ptr<const Key>> layers;
    bool hasBackdrop = false;              // only the first layer is of the metric
    std::vector<std::vector<Slot>> lanes;  // by row of the chart; ascending by bin and layer
    std::vector<Marker> markers;           // ascending
    std::vector<Message> messages;         // the costliest of those under way, costliest first
    std::size_t messageCount = 0;          // of all under way

    Unit unit;
    double fullAmount = 0;        // that fills a bin of a lane
    bool isOfThreadTime = false;  // and so that is the bin's width

    // Without a share from the user, as many as leave the lanes in sight.
    double usualMessageShare() const;
    std::size_t messagesIn(double share) const;

    // Those that select the bins from `first` to `last`, both included.
    std::vector<Filter> filtersFor(std::size_t first, std::size_t last) const;
};

Plan planTimeline(const Model& model, Request request);
// To the histogram of its lanes.
void addTimeline(Selection& selection, Chart& chart);
void fillLanes(Selection& selection, Chart& chart, Timeline& timeline);  // a part of that

// For CSV: a flat chart by lane, time and layer.
Chart withRowForEachSlot(const Chart& chart);

}  // namespace pca
