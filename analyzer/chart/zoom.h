// Moving between charts, as functions on requests. Each is empty where there is nowhere to go.
#pragma once

#include <optional>

#include "analyzer/chart/chart.h"

namespace pca {

// Into one row: from an image to its modules, their routines, their lines, and for counts and
// coverage their codepaths. From any other viewpoint, such as a thread, to its routines.
std::optional<Request> zoomIn(const Chart& chart, const Row& row);

// One step back along image, module, routine, line, codepath, dropping the filter that zooming in
// added.
std::optional<Request> zoomOut(const Chart& chart);

// The annotated source of a row's routine, line or module.
std::optional<Request> sourceOf(const Chart& chart, const Row& row);

}  // namespace pca
