// The part of record_layout.cpp that is about system_records.h.
#pragma once

#include "common/datafile/column_codec.h"
#include "common/datafile/layout_terms.h"
#include "common/datafile/system_records.h"

namespace pca {

// As call_residues.h leaves it.
void layOut(auto& codec, Is<SystemCalls> auto& calls) {
    codec.column(calls.thread);
    codec.column(calls.start, Coding::nearZero);
    codec.column(calls.duration);
    codec.column(calls.stack);
    codec.column(calls.service, Coding::successor);
    codec.column(calls.result, Coding::nearZero);

    codec.column(calls.transfers.call, Coding::difference);
    codec.column(calls.transfers.direction);
    codec.column(calls.transfers.file);
    codec.column(calls.transfers.bytes, Coding::nearZero);
    codec.column(calls.transfers.offset, Coding::nearZero);
    codec.column(calls.transfers.physical);
}

void layOut(auto& codec, Is<Files> auto& record) {
    codec.field(record.files, &FileInfo::id, Coding::difference);
    codec.field(record.files, &FileInfo::kind);
    codec.field(record.files, &FileInfo::name);
    codec.field(record.files, &FileInfo::device);
    codec.field(record.files, &FileInfo::inode, Coding::difference);
}

void layOut(auto& codec, Is<Regions> auto& record) {
    codec.field(record.regions, &RegionInfo::id, Coding::difference);
    codec.field(record.regions, &RegionInfo::kind);
    codec.field(record.regions, &RegionInfo::name);
    codec.field(record.regions, &RegionInfo::image);
}

void layOut(auto& codec, Is<PageFaults> auto& faults) {
    codec.column(faults.thread);
    codec.column(faults.time, Coding::difference);
    codec.column(faults.stack);
    codec.column(faults.region);
    codec.column(faults.page, Coding::difference);
    codec.column(faults.faults);
    codec.column(faults.major);
    codec.column(faults.samples);
}

void layOut(auto& codec, Is<Switches> auto& switches) {
    codec.column(switches.thread);
    codec.column(switches.time, Coding::difference);
    codec.column(switches.stack);
    codec.column(switches.service, Coding::successor);
    codec.column(switches.voluntary);
    codec.column(switches.preempted);
    codec.column(switches.samples);
}

void layOut(auto& codec, Is<Tasks> auto& record) {
    codec.field(record.tasks, &TaskInfo::thread, Coding::difference);
    codec.field(record.tasks, &TaskInfo::ada);
    codec.field(record.tasks, &TaskInfo::name);
    codec.field(record.tasks, &TaskInfo::type);
    codec.field(record.tasks, &TaskInfo::priority);
}

inline bool isConsistent(const SystemCalls& calls) {
    const Transfers& transfers = calls.transfers;
    return allOfLength(calls.thread.size(), calls.start, calls.duration, calls.stack, calls.service,
                       calls.result) &&
           allOfLength(transfers.call.size(), transfers.direction, transfers.file, transfers.bytes,
                       transfers.offset, transfers.physical) &&
           std::ranges::is_sorted(transfers.call) &&
           (transfers.call.empty() || transfers.call.back() < calls.thread.size()) &&
           noneAbove(transfers.direction, Direction::write);
}

inline bool isConsistent(const Files& record) {
    return std::ranges::all_of(record.files,
                               [](const FileInfo& file) { return file.kind <= lastFileKind; });
}

inline bool isConsistent(const Regions& record) {
    return std::ranges::all_of(
        record.regions, [](const RegionInfo& region) { return region.kind <= lastRegionKind; });
}

inline bool isConsistent(const PageFaults& faults) {
    return allOfLength(faults.thread.size(), faults.time, faults.stack, faults.region, faults.page,
                       faults.faults, faults.major, faults.samples);
}

inline bool isConsistent(const Switches& switches) {
    return allOfLength(switches.thread.size(), switches.time, switches.stack, switches.service,
                       switches.voluntary, switches.preempted, switches.samples);
}

}  // namespace pca
