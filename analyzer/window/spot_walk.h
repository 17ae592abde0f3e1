// Next and Previous. They walk the hot spots from the hottest down, or the code that is not
// covered. In the source they go through the whole program, and in other charts through the rows.
#pragma once

#include "analyzer/window/exploration.h"

namespace pca {

class SpotWalk {
public:
    explicit SpotWalk(Exploration& exploration);
    SpotWalk(const SpotWalk&) = delete;
    SpotWalk& operator=(const SpotWalk&) = delete;

    void walk(bool forward);

private:
    void walkRows(bool forward);
    void walkLines(bool forward);
    void tellPlace(std::size_t index, std::size_t count);

    Exploration& exploration_;
    std::optional<Request> walked_;  // whose lines are in `lines_`
    Keys lines_;
    std::optional<std::size_t> arriving_;  // the one of them whose module is on its way
};

}  // namespace pca
