// Each record's columns, and what makes a record consistent. Defined for every row of
// frame_kinds.h.
#pragma once

#include <optional>
#include <string>

namespace pca {

template <class Record>
std::string encodeRecord(const Record& record);

// Empty unless the archive holds a consistent record. Columns after the last known one are ignored.
template <class Record>
std::optional<Record> decodeRecord(std::string archive);

}  // namespace pca
