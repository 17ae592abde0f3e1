// What one call or message adds to a metric.
#pragma once

#include <string_view>

#include "analyzer/model/mpi/trace.h"

namespace pca {

enum class Quantity : std::uint8_t {
    // A sum of these is shared among the bins of time that it covers
    time,
    work,
    idleness,
    causedWait,
    // Of a call's or message's times
    duration,
    start,
    end,
    // Of its shape
    constant,
};

struct ShapeAmount {
    bool counts = true;
    double each = 0;  // with Quantity::constant: for each call that a row stands for
};

Quantity quantityOf(std::string_view metric);
// `rank` is that of a lane.
std::vector<ShapeAmount> amountsOf(std::string_view metric, const std::vector<Shape>& shapes,
                                   std::uint32_t rank);

// Adds up the time that others spent waiting for one thread. Its spans must be asked for in order.
class WaitedTime {
public:
    explicit WaitedTime(const Waiters& waiters) : waiters_(waiters) {}

    Nanoseconds within(Nanoseconds from, Nanoseconds to) {
        const Nanoseconds before = until(from);
        return until(to) - before;
    }

private:
    // It wraps around, which differences do not mind.
    Nanoseconds until(Nanoseconds time) {
        const auto& [begins, ends] = waiters_;
        while (begun_ < begins.size() && begins[begun_] < time) offset_ -= begins[begun_++];
        while (ended_ < ends.size() && ends[ended_] < time) offset_ += ends[ended_++];
        return offset_ + (begun_ - ended_) * time;
    }

    const Waiters& waiters_;
    std::size_t begun_ = 0;
    std::size_t ended_ = 0;
    Nanoseconds offset_ = 0;
};

}  // namespace pca
