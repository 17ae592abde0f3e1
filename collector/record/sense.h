// Tells what an agent can have written from what a wild program has scribbled. The bounds are
// generous, since a false alarm costs the rest of a run.
#pragma once

#include "collector/record/area.h"
#include "collector/record/tick_clock.h"

namespace pca {

bool recordMakesSense(RecordWords words, TickClock& clock);

// Of one thread's counter, which held `before` at an earlier time.
bool countMakesSense(std::uint64_t before, std::uint64_t count, Microseconds now);

}  // namespace pca
