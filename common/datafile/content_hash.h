// How the collector and the analyzer tell whether two texts are the same. Datafiles store the
// result, so the function can never change.
#pragma once

#include <string_view>

#include "common/datafile/records.h"

namespace pca {

// Never 0, which stands for an unknown text.
ContentHash hashContent(std::string_view bytes);

}  // namespace pca
