// What a datafile holds: the contract between the collector and the analyzer.
//
// Each record type is one kind of frame. Bulk data is in columns, which load and compress far
// better than rows. A frame belongs to a run, or else defines something by its content (an image's
// names, a source text) for every run to share. Records name each other by explicit ids, never by
// position in the file, so a lost frame leaves a gap and shifts nothing.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "common/base/address.h"

namespace pca {

enum class RunId : std::uint64_t {};        // random
enum class ImageKey : std::uint64_t {};     // an image's content, and how much of it had names
enum class ContentHash : std::uint64_t {};  // of a source file; 0 if unknown

using Microseconds = std::uint64_t;

// ---- Frames of a run. Times count from its start.

struct RunStart {
    std::string name;
    std::string comment;
    std::vector<std::string> command;
    std::string directory;
    std::string host;
    std::vector<std::string> queries;
    std::int64_t unixTime = 0;  // seconds
    Microseconds cpuInterval = 0;
    Microseconds elapsedInterval = 0;

    bool operator==(const RunStart&) const = default;
};

// A run without one is partial: its collector was killed, or is still at work.
struct RunEnd {
    Microseconds wallTime = 0;
    std::int32_t exitCode = -1;  // -1 if a signal ended the program, or it ran on
    std::int32_t signal = 0;
    std::string partialReason;  // with its cure; empty for a complete run

    bool operator==(const RunEnd&) const = default;
};

// Appended by `pca runs`. The last one wins.
struct RunEdit {
    std::string name;
    bool removed = false;

    bool operator==(const RunEdit&) const = default;
};

struct ImageUse {
    std::uint32_t id = 0;  // within the run, from 1
    ImageKey key{};
    std::string path;
    std::string buildId;  // hexadecimal; empty if it has none
    bool hasLines = false;
    bool own = false;
    bool namedProgram = false;

    bool operator==(const ImageUse&) const = default;
};

// A process keeps its id through exec, and takes the new program's name.
struct ProcessInfo {
    std::uint32_t id = 0;      // within the run, from 1
    std::uint32_t parent = 0;  // 0 for the first
    std::int32_t pid = 0;
    std::string name;

    bool operator==(const ProcessInfo&) const = default;
};

struct ThreadInfo {
    std::uint32_t id = 0;  // within the run, from 1
    std::uint32_t process = 0;
    std::int32_t tid = 0;
    std::string name;
    Microseconds start = 0;
    Microseconds end = 0;  // 0 until it has ended

    bool operator==(const ThreadInfo&) const = default;
};

// Something that ran and was not measured, such as a setuid program.
struct Omission {
    std::string what;
    std::string why;

    bool operator==(const Omission&) const = default;
};

// Who took part in a run. A later entry replaces an earlier one with the same id.
struct Roster {
    std::vector<ImageUse> images;
    std::vector<ProcessInfo> processes;
    std::vector<ThreadInfo> threads;
    std::vector<Omission> omissions;

    bool operator==(const Roster&) const = default;
};

// A frame of a stack that is no code of any image.
enum class Marker : std::uint8_t {
    unknownCode,    // outside every image, as a JIT's output is
    cutShort,       // the outermost frame of a stack that could not be followed to its start
    omittedFrames,  // stands for the middle of a stack too deep to keep
    unsampled,      // time that the kernel's clocks show and no sample saw, as at a thread's end
    processExit,    // the kernel taking a process down
    notMeasured,    // a program that was left untouched
    outsideCall,    // blocked in no system call: stopped by a signal, or waiting for a page
    heldByPca,      // waiting for the collector, as it takes over a new image
};
inline constexpr Marker lastMarker = Marker::heldByPca;

using StackId = std::uint32_t;  // 0 is the empty stack
inline constexpr std::uint32_t markerImage = 0;

// The next nodes of a run's tree of stacks. Node `first + i` is the frame (image[i], address[i]),
// called from the earlier node parent[i]. A caller's address lies inside its call instruction.
// Equal stacks may have different ids, since the collector's memory of them is bounded.
struct Stacks {
    StackId first = 1;
    std::vector<StackId> parent;
    std::vector<std::uint32_t> image;  // an ImageUse's id, or markerImage
    std::vector<FileAddress> address;  // with markerImage, a Marker

    bool operator==(const Stacks&) const = default;
};

enum class ThreadState : std::uint8_t { user, system, waiting, blocked };
inline constexpr std::uint16_t noService = 0xffff;

// The data of `cpu` (the user and system slices) and of `elapsed` (all slices). A thread's slices
// add up to its lifetime if `elapsed` was collected. They are in no particular order.
struct TimeSlices {
    std::vector<std::uint32_t> thread;
    std::vector<Microseconds> end;  // the slice is about [end - duration, end]
    std::vector<Microseconds> duration;
    std::vector<StackId> stack;
    std::vector<ThreadState> state;
    std::vector<std::uint16_t> service;  // the x86-64 system call that it was in, or noService
    std::vector<std::uint32_t> samples;  // behind the slice; 0 if it comes from the clocks alone

    bool operator==(const TimeSlices&) const = default;
};

// ---- Definitions

enum class Language : std::uint8_t { unknown, c, cpp, fortran, ada, rust, go };
inline constexpr Language lastLanguage = Language::go;

inline constexpr std::uint32_t noIndex = 0xffffffff;

struct ModuleName {
    std::string path;    // absolute where the debug information allows
    ContentHash hash{};  // of the text that the image was built from

    bool operator==(const ModuleName&) const = default;
};

struct RoutineName {
    std::string name;       // qualified, as the source has it: "solver::relax", "pkg.worker"
    std::string signature;  // what follows the name in C++: "(Grid&, double) const"; else empty
    Language language = Language::unknown;
    std::uint32_t module = noIndex;  // where it is defined
    std::uint32_t line = 0;          // of its opening

    bool operator==(const RoutineName&) const = default;
};

// Names for some addresses of one image. Each frame stands alone, and an image may have many.
// address[i] has depth[i] consecutive entries in routine, module and line: the innermost inlined
// routine first, the real one last. Depth 0 says that nothing is known of it.
struct Names {
    std::vector<ModuleName> modules;
    std::vector<RoutineName> routines;
    std::vector<FileAddress> address;  // ascending
    std::vector<std::uint32_t> depth;
    std::vector<std::uint32_t> routine;
    std::vector<std::uint32_t> module;  // noIndex without line information
    std::vector<std::uint32_t> line;    // 0 without line information

    bool operator==(const Names&) const = default;
};

// Stored with --keep-source, under the text's ContentHash.
struct SourceText {
    std::string text;

    bool operator==(const SourceText&) const = default;
};

}  // namespace pca
