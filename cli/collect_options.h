// The options of `pca collect`.
#pragma once

#include "cli/command_line.h"
#include "collector/launch/collection.h"

namespace pca {

// Throws UsageError or HelpShown.
CollectionSettings parseCollectOptions(CommandLine& line);

}  // namespace pca
