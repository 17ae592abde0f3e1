// The moves that start from the selection: zooming, filtering, and opening a row.
#pragma once

#include "analyzer/window/exploration.h"

namespace pca {

class Moves {
public:
    explicit Moves(Exploration& exploration) : exploration_(exploration) {}

    bool canZoomIn() const { return zoomedIn().has_value(); }
    bool canZoomOut() const { return zoomedOut().has_value(); }
    void zoomIn() { zoom(zoomedIn()); }
    void zoomOut() { zoom(zoomedOut()); }

    // A routine's or a line's source, the code that a line of source calls, or else its parts.
    void openSelection();

    bool canFilter() const { return !filtersOfSelection().empty(); }
    void keepOnly();
    bool canLeaveOut() const;
    void leaveOut();
    bool canFilterStacks() const { return !selectedRoutine().empty(); }
    void keepStacks() { filterStacks(Comparison::equal); }
    void leaveOutStacks() { filterStacks(Comparison::unequal); }
    void removeFilters();

private:
    Row selection() const;
    std::optional<Request> zoomedIn() const;
    std::optional<Request> zoomedOut() const;
    void zoom(std::optional<Request> request);
    void followCall();
    std::vector<Filter> filtersOfSelection() const;
    std::string selectedRoutine() const;
    void filterStacks(Comparison comparison);
    void addFilters(const std::vector<Filter>& filters);

    Exploration& exploration_;
};

}  // namespace pca
