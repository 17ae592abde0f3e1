// Cuts a large record into parts that each stand alone and fill a frame of about a megabyte at
// most. Damage then costs little, and a reader needs little memory at a time.
#pragma once

#include <functional>

#include "common/datafile/count_records.h"
#include "common/datafile/mpi_records.h"
#include "common/datafile/records.h"
#include "common/datafile/system_records.h"

namespace pca {

template <class Record>
using PartVisitor = std::function<void(const Record&)>;

void forEachPart(const Roster& roster, const PartVisitor<Roster>& visit);
void forEachPart(const Stacks& stacks, const PartVisitor<Stacks>& visit);
void forEachPart(const TimeSlices& slices, const PartVisitor<TimeSlices>& visit);
void forEachPart(const Names& names, const PartVisitor<Names>& visit);
void forEachPart(const CodeMap& map, const PartVisitor<CodeMap>& visit);
void forEachPart(const Counts& counts, const PartVisitor<Counts>& visit);
void forEachPart(const Calls& calls, const PartVisitor<Calls>& visit);
void forEachPart(const Events& events, const PartVisitor<Events>& visit);
void forEachPart(const SystemCalls& calls, const PartVisitor<SystemCalls>& visit);
void forEachPart(const Files& files, const PartVisitor<Files>& visit);
void forEachPart(const Regions& regions, const PartVisitor<Regions>& visit);
void forEachPart(const PageFaults& faults, const PartVisitor<PageFaults>& visit);
void forEachPart(const Switches& switches, const PartVisitor<Switches>& visit);
void forEachPart(const Tasks& tasks, const PartVisitor<Tasks>& visit);
void forEachPart(const Ranks& ranks, const PartVisitor<Ranks>& visit);
void forEachPart(const Communicators& communicators, const PartVisitor<Communicators>& visit);
void forEachPart(const MpiCalls& calls, const PartVisitor<MpiCalls>& visit);
void forEachPart(const Pauses& pauses, const PartVisitor<Pauses>& visit);

// The other records cannot be cut.
template <class Record>
void forEachPart(const Record& record, const PartVisitor<Record>& visit) {
    visit(record);
}

}  // namespace pca
