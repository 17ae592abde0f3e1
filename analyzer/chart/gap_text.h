// Code that was not instrumented, in a chart: it has rows and a note, so that nobody takes it for
// code that did not run.
#pragma once

#include "analyzer/chart/figures.h"
#include "analyzer/query/selection.h"

namespace pca {

void noteUninstrumented(Selection& selection, Heading& heading);

// One for each reason, with keys and figures, if the rows are places.
void addGapRows(Selection& selection, const Figures& figures, Chart& chart);

}  // namespace pca
