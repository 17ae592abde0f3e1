// Most of a system call follows from those before it. A frame stores only what does not: the pause
// since its thread's last call, how far a transfer's bytes are from the call's result, and how far
// its offset is from where its file's last transfer ended. The arithmetic wraps.
#pragma once

#include "common/datafile/system_records.h"

namespace pca {

// Both need a consistent record.
SystemCalls toResidues(SystemCalls calls);
void restoreFromResidues(SystemCalls& calls);

}  // namespace pca
