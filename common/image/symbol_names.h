// From what the linker calls a routine to what its source calls it.
#pragma once

#include <string_view>

#include "common/datafile/records.h"

namespace pca {

// The result has no module or line. A compiler's clones (.cold, .isra.0) get their original's name.
//
// Most encodings show their language. Those of Ada, Go and Fortran's external procedures are also
// valid C, so they are decoded only if `likely` says so.
RoutineName decodeSymbol(std::string_view symbol, Language likely);

}  // namespace pca
