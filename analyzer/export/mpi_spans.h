// MPI calls in a trace: a span for each, on its thread's track.
#pragma once

#include <vector>

#include "analyzer/export/trace_events.h"
#include "analyzer/query/selection.h"

namespace pca {

// `tracks` are by thread of the selection's profile.
void addMpiSpans(Selection& selection, const std::vector<Track>& tracks, TraceEvents& events);

}  // namespace pca
