// Cuts a body's codepaths by line, and decides which pieces show that their line ran.
#pragma once

#include "collector/record/names/noise.h"
#include "collector/record/names/placed_body.h"

namespace pca {

// Appends to `pieces`, and to `counts` how many each block has. `isCalled` says that to enter the
// body is to enter its routine, which then runs its opening line.
void addPieces(const PlacedBody& body, const Noise& noise, bool isCalled, CodeMap::Pieces& pieces,
               std::vector<std::uint32_t>& counts);

// An inlined copy has no epilogue. Where that is all that a line has, it would be missed whenever
// the routine's spare copy is never called, so the line ceases to be a statement.
void dropEpiloguesOfInlinedRoutines(CodeMap& map);

}  // namespace pca
