// The charts that are pictures. Each has the rows of a plain chart, and so the same numbers:
//
//   flame graph            the call tree's
//   timeline               a histogram's, one for each lane, and Chart::timeline
//   two-dimensional chart  a histogram's by two viewpoints, one for each cell, and Chart::grid
//   X histogram            a histogram's, one for each column
#pragma once

#include "analyzer/chart/chart.h"

namespace pca {

class Selection;
struct Plan;

bool canDraw(Drawing drawing, const Query& query);

// For one who switches charts: keeps of the request what the picture can use.
Request asDrawing(Request request, Drawing drawing);

// The two steps of makeChart. Planning fills in the viewpoints, and throws as makePlan does.
Plan planDrawing(const Model& model, const Request& request);
void completeDrawing(Selection& selection, Chart& chart);

}  // namespace pca
