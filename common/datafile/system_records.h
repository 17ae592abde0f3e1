// The records of what a program asks of the kernel: `services`, `io`, `faults` and `tasks`. See
// records.h for the rules that all records follow.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "common/datafile/records.h"

namespace pca {

using Nanoseconds = std::uint64_t;

// Results beyond the kernel's own, which are a value or, from -4095 to -1, an error.
inline constexpr std::int64_t restartedResult = -512;    // a signal broke it off, to be made again
inline constexpr std::int64_t unfinishedResult = -4096;  // it never returned, as exit does not

enum class Direction : std::uint8_t { read, write };
inline constexpr std::uint64_t noOffset = ~std::uint64_t{0};

// What the read, write, send, receive and copy calls of one frame moved. A call has one row, also
// if it failed. A copy has two: its read, then its write.
struct Transfers {
    std::vector<std::uint32_t> call;  // its row in SystemCalls; never descending
    std::vector<Direction> direction;
    std::vector<std::uint32_t> file;  // a FileInfo's id
    std::vector<std::uint64_t> bytes;
    std::vector<std::uint64_t> offset;    // of the first byte; noOffset where a file has none
    std::vector<std::uint64_t> physical;  // blocks of 512 bytes, from or for a device

    bool operator==(const Transfers&) const = default;
};

// Every call if the run has `services`, or else those with transfers. Only a run with `io` has
// transfers. A thread's calls are in the order in which they ended.
struct SystemCalls {
    std::vector<std::uint32_t> thread;
    std::vector<Nanoseconds> start;  // from the start of the run
    std::vector<Nanoseconds> duration;
    std::vector<StackId> stack;
    std::vector<std::uint16_t> service;  // noService for a number beyond 16 bits
    std::vector<std::int64_t> result;
    Transfers transfers;

    bool operator==(const SystemCalls&) const = default;
};

enum class FileKind : std::uint8_t {
    regular,
    device,  // terminals too
    pipe,
    socket,
    other,  // an eventfd, a directory, a descriptor that was not open
    // These two have no transfers. They say that there was traffic which no call shows.
    mapped,
    ioUring,
};
inline constexpr FileKind lastFileKind = FileKind::ioUring;

struct FileInfo {
    std::uint32_t id = 0;  // within the run, from 1
    FileKind kind{};
    std::string name;          // the last path that it had, or as in "pipe from sort to uniq"
    std::uint64_t device = 0;  // a dev_t
    std::uint64_t inode = 0;

    bool operator==(const FileInfo&) const = default;
};

// A later entry replaces an earlier one with the same id, as when a file is renamed.
struct Files {
    std::vector<FileInfo> files;

    bool operator==(const Files&) const = default;
};

enum class RegionKind : std::uint8_t {
    heap,          // the break, and private anonymous mappings
    stack,         // of any thread
    sharedMemory,  // anonymous
    mappedFile,    // named by its path
    variable,      // a global, named as the source has it
    image,         // the rest of an executable or library, named by its path
    unknown,
    // These two have no addresses.
    insideCall,  // the kernel took the fault, during the system call at the fault's stack
    sampled,     // perf events were not to be had; its name is the cause, with the cure
};
inline constexpr RegionKind lastRegionKind = RegionKind::sampled;

struct RegionInfo {
    std::uint32_t id = 0;  // within the run, from 1
    RegionKind kind{};
    std::string name;
    std::string image;  // the path of a variable's

    bool operator==(const RegionInfo&) const = default;
};

struct Regions {
    std::vector<RegionInfo> regions;

    bool operator==(const Regions&) const = default;
};

inline constexpr std::uint64_t faultPageBytes = 4096;

// The totals are exact. The place of a row is too, unless the row has samples.
struct PageFaults {
    std::vector<std::uint32_t> thread;
    std::vector<Microseconds> time;
    std::vector<StackId> stack;
    std::vector<std::uint32_t> region;  // a RegionInfo's id
    std::vector<std::uint64_t> page;    // the address, in pages
    std::vector<std::uint64_t> faults;
    std::vector<std::uint64_t> major;  // those of them that waited for a device
    std::vector<std::uint32_t> samples;

    bool operator==(const PageFaults&) const = default;
};

// Switches during a system call have its stack. The others are charged to the next sample.
struct Switches {
    std::vector<std::uint32_t> thread;
    std::vector<Microseconds> time;
    std::vector<StackId> stack;
    std::vector<std::uint16_t> service;  // or noService
    std::vector<std::uint64_t> voluntary;
    std::vector<std::uint64_t> preempted;
    std::vector<std::uint32_t> samples;

    bool operator==(const Switches&) const = default;
};

struct TaskInfo {
    std::uint32_t thread = 0;
    bool ada = false;
    std::string name;  // an Ada task's in full; empty for another thread, which has its own
    // An Ada task's type ("pkg.worker"; a single task is its own), or else the routine that the
    // thread was started in: "main" for a process's first, empty if it is not known.
    std::string type;
    std::string priority;  // Ada's number, or the scheduler's as in "nice 5" and "fifo 10"

    bool operator==(const TaskInfo&) const = default;
};

// Every run has these. A later entry replaces an earlier one for the same thread.
struct Tasks {
    std::vector<TaskInfo> tasks;

    bool operator==(const Tasks&) const = default;
};

}  // namespace pca
