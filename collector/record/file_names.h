// What to call the thing behind a descriptor.
#pragma once

#include "collector/record/area.h"
#include "common/datafile/system_records.h"

namespace pca {

// `rest` is what follows the record. The result has no id.
FileInfo describeFile(pid_t tid, const agent::FileRecord& record, RecordWords rest);

}  // namespace pca
