// Turns readings of the time stamp counter into time since the start of a run.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include "collector/agent/trace_records.h"
#include "collector/record/run_clock.h"
#include "common/datafile/system_records.h"

namespace pca {

class TickClock {
public:
    explicit TickClock(const RunClock& clock) : clock_(clock), first_(readBoth()), last_(first_) {}

    Nanoseconds now() const { return clock_.exactlyNow(); }

    // The counter's rate is measured against the monotonic clock, anew when ticks are well past the
    // last measurement. So recent ones are always close to a point where the two clocks agree.
    Nanoseconds at(agent::Ticks ticks) {
        const auto since = [&] { return static_cast<std::int64_t>(ticks - last_.ticks); };
        if (since() > static_cast<std::int64_t>(last_.ticks - first_.ticks) / 16) measure();
        const auto time = static_cast<std::int64_t>(last_.time) + scaled(since());
        return std::max<std::int64_t>(time, 0);
    }

    // Whether the counter can have shown this during the run, on any processor.
    bool hasShown(agent::Ticks ticks) {
        constexpr agent::Ticks leeway = agent::Ticks{1} << 36;
        const auto isWithin = [&] {
            return ticks - first_.ticks + leeway <= last_.ticks - first_.ticks + 2 * leeway;
        };
        if (isWithin()) return true;
        measure();
        return isWithin();
    }

    // Two processors' counters may disagree a little.
    Nanoseconds between(agent::Ticks start, agent::Ticks end) const {
        return std::max<std::int64_t>(scaled(static_cast<std::int64_t>(end - start)), 0);
    }

    std::uint64_t ticksPerMicrosecond() {
        measure();
        return std::max<std::uint64_t>(std::llround(1000 / rate_), 1);
    }

    // For long runs, in which the system's clock is slewed.
    void measure() {
        last_ = readBoth();
        rate_ = static_cast<double>(last_.time - first_.time) /
                static_cast<double>(std::max<agent::Ticks>(last_.ticks - first_.ticks, 1));
    }

private:
    struct Anchor {
        agent::Ticks ticks;
        Nanoseconds time;
    };

    std::int64_t scaled(std::int64_t ticks) const {
        constexpr double longest = 1e18;  // a wild program may have written anything
        return static_cast<std::int64_t>(
            std::clamp(static_cast<double>(ticks) * rate_, -longest, longest));
    }

    // The best of a few tries, since any one may be interrupted.
    Anchor readBoth() const {
        Anchor best{};
        agent::Ticks shortest = std::numeric_limits<agent::Ticks>::max();
        for (int tries = 0; tries < 3; ++tries) {
            const agent::Ticks before = agent::readTicks();
            const Nanoseconds time = now();
            const agent::Ticks taken = agent::readTicks() - before;
            if (taken < shortest) best = {before + taken / 2, time};
            shortest = std::min(shortest, taken);
        }
        return best;
    }

    const RunClock& clock_;
    Anchor first_;
    Anchor last_;
    double rate_ = 0;
};

}  // namespace pca
