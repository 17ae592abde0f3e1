// The formats of other profilers. Each has a file of its own.
#pragma once

#include "analyzer/export/formats.h"

namespace pca {

Exported writeFolded(const Model& model, const Request& request);
Exported writePprof(const Model& model, const Request& request);
Exported writeCallgrind(const Model& model, const Request& request);
Exported writeChrome(const Model& model, const Request& asked);

}  // namespace pca
