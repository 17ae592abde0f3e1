// The one table of what a frame can hold. A new record needs a row here and its columns in
// record_layout.cpp; the reader and the writer follow from the row.
#pragma once

#include <cstdint>
#include <type_traits>

#include "common/datafile/count_records.h"
#include "common/datafile/cube_records.h"
#include "common/datafile/mpi_records.h"
#include "common/datafile/part_record.h"
#include "common/datafile/records.h"
#include "common/datafile/system_records.h"

// ROW(number, name, record, owner, version). Numbers are for ever. A version rises when the columns
// of its record change in a way that an earlier reader would misread.
#define PCA_FRAME_KINDS(ROW)                        \
    ROW(1, runStart, RunStart, RunId, 1)            \
    ROW(2, runEnd, RunEnd, RunId, 1)                \
    ROW(3, runEdit, RunEdit, RunId, 1)              \
    ROW(4, roster, Roster, RunId, 1)                \
    ROW(5, stacks, Stacks, RunId, 1)                \
    ROW(6, timeSlices, TimeSlices, RunId, 1)        \
    ROW(7, names, Names, ImageKey, 1)               \
    ROW(8, sourceText, SourceText, ContentHash, 1)  \
    ROW(9, codeMap, CodeMap, CodeKey, 1)            \
    ROW(10, probes, Probes, RunId, 1)               \
    ROW(11, counts, Counts, RunId, 1)               \
    ROW(12, calls, Calls, RunId, 1)                 \
    ROW(13, events, Events, RunId, 1)               \
    ROW(14, systemCalls, SystemCalls, RunId, 1)     \
    ROW(15, files, Files, RunId, 1)                 \
    ROW(16, regions, Regions, RunId, 1)             \
    ROW(17, pageFaults, PageFaults, RunId, 1)       \
    ROW(18, switches, Switches, RunId, 1)           \
    ROW(19, tasks, Tasks, RunId, 1)                 \
    ROW(20, partStart, PartStart, RunId, 1)         \
    ROW(30, ranks, Ranks, RunId, 1)                 \
    ROW(31, communicators, Communicators, RunId, 1) \
    ROW(32, mpiCalls, MpiCalls, RunId, 1)           \
    ROW(33, pauses, Pauses, RunId, 1)               \
    ROW(40, cubeMetrics, CubeMetrics, RunId, 1)     \
    ROW(41, cubeValues, CubeValues, RunId, 1)

namespace pca {

enum class FrameKind : std::uint16_t {
#define PCA_ROW(number, name, Record, Owner, version) name = (number),
    PCA_FRAME_KINDS(PCA_ROW)
#undef PCA_ROW
};

struct KindFacts {
    std::uint16_t version = 0;  // 0 for an unknown kind
    bool ownedByRun = false;
};

constexpr KindFacts factsOf(FrameKind kind) {
#define PCA_ROW(number, name, Record, Owner, version) \
    if (kind == FrameKind::name) return {version, std::is_same_v<Owner, RunId>};
    PCA_FRAME_KINDS(PCA_ROW)
#undef PCA_ROW
    return {};
}

}  // namespace pca
