// Finds the shortest ELEMENT that names a module or a routine, and none of its namesakes.
#pragma once

#include "collector/elements/listing.h"

namespace pca {

// Fills in each `element`, with printable text.
void spellElements(std::vector<ListedModule>& modules);

}  // namespace pca
