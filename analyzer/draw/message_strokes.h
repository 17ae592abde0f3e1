// The lines of messages, over the lanes of a timeline.
#pragma once

#include "analyzer/chart/timeline.h"
#include "analyzer/draw/canvas.h"

namespace pca {

// `lanes` has all of the timeline's time, and its lanes from `firstLane` on, each `step` high.
void drawMessages(Canvas& canvas, const Timeline& timeline, double share, Rect lanes,
                  std::size_t firstLane, int step);

// "150 of 4000 messages"
std::string describeMessages(const Timeline& timeline, double share);

}  // namespace pca
