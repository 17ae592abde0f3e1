// Renaming and removing runs. Each appends a frame, so it is safe beside a collector and destroys
// nothing. A model shows the change once its files are opened again.
#pragma once

#include <string>

#include "analyzer/model/model.h"

namespace pca {

// Throws UsageError for a name by which the run could not be chosen.
void checkRunName(const std::string& name);

// Both throw Error if the file cannot be written.
void renameRun(const Model& model, const Run& run, const std::string& name);
void removeRun(const Model& model, const Run& run);

}  // namespace pca
