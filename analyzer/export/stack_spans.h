// Sampled time as a flame chart: in each thread, a span for each stretch that a frame stayed on the
// stack, with "(blocked)" or "(waiting)" on top where the thread did not run.
#pragma once

#include <vector>

#include "analyzer/export/trace_events.h"
#include "analyzer/query/selection.h"

namespace pca {

// Of the selection's first series. `tracks` are by thread of its profile.
void addStackSpans(Selection& selection, const std::vector<Track>& tracks, TraceEvents& events);

}  // namespace pca
