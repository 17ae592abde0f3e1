// What a datafile holds for `counts`, `coverage` and `calls`: the shape of an image's code, once,
// and for each run which of it had probes and how often each was passed.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "common/datafile/records.h"

namespace pca {

// An ImageKey, together with the way that its code was cut into codepaths.
enum class CodeKey : std::uint64_t {};

// How a codepath ends.
enum class Exit : std::uint8_t {
    fallsThrough,
    call,
    branch,  // a conditional jump
    jump,
    indirectJump,
    tailCall,
    leaves,  // returns or traps
};
inline constexpr Exit lastExit = Exit::leaves;

// In `generated`: a piece that the compiler split off a routine, whose name it bears. Its lines are
// that routine's, but to enter it is not to call the routine again.
inline constexpr std::uint8_t splitOff = 2;

// The code of an image that has line information. A body is one out-of-line copy of a routine,
// with its .cold part. Each frame stands alone and holds whole bodies; an image may have many.
struct CodeMap {
    std::vector<ModuleName> modules;
    std::vector<RoutineName> routines;

    struct Bodies {
        std::vector<FileAddress> entry;
        std::vector<std::uint32_t> routine;
        std::vector<std::uint8_t> generated;   // by the compiler: no routine of the source
        std::vector<std::uint32_t> codepaths;  // how many of the next ones are its own
        bool operator==(const Bodies&) const = default;
    } bodies;

    // A body that could not be decoded has one, which holds all its lines.
    struct Codepaths {
        std::vector<FileAddress> address;
        std::vector<Exit> exit;
        std::vector<FileAddress> target;  // of a direct call, jump or branch; else 0
        // The compiler's own: exception clean-up, a failed stack check, code that nothing reaches.
        // It is counted, and is no point of coverage, nor does it make a line one.
        std::vector<std::uint8_t> noise;
        std::vector<std::uint8_t> noisyBranch;  // its branch is no decision of the source
        std::vector<std::uint32_t> pieces;      // how many of the next ones are its own
        bool operator==(const Codepaths&) const = default;
    } codepaths;

    // A codepath's instructions, in order, cut wherever the line changes. Its exit is in the last
    // piece that has instructions. A piece without any is a statement that begins here and left
    // no code of its own, or the line that an inlined routine was called from or opens on.
    struct Pieces {
        std::vector<std::uint32_t> instructions;
        std::vector<std::uint32_t> routine;   // the innermost
        std::vector<std::uint32_t> instance;  // 0, or which inlined copy within the body
        std::vector<std::uint32_t> module;    // noIndex without a line
        std::vector<std::uint32_t> line;
        // False for code that the compiler only moved here, which does not show that the line ran.
        std::vector<std::uint8_t> statement;
        bool operator==(const Pieces&) const = default;
    } pieces;

    bool operator==(const CodeMap&) const = default;
};

enum class Probing : std::uint8_t {
    lines,      // its entries, codepaths and branches are counted
    entries,    // only those
    notChosen,  // left out by --only
    // The rest could not be rewritten safely, and ran as they were.
    undecodable,
    holdsData,
    enteredInside,
    tooSmall,
    makesSystemCalls,
    noRoom,  // in the process's memory
};
inline constexpr Probing lastProbing = Probing::noRoom;

// What one run counted in one image. A body that was not probed is never "not executed".
struct Probes {
    std::uint32_t image = 0;  // an ImageUse's id
    CodeKey code{};
    Probing usual{};
    std::vector<FileAddress> body;  // the entries of those that differ from `usual`
    std::vector<Probing> probing;

    bool operator==(const Probes&) const = default;
};

enum class Counted : std::uint8_t {
    entries,      // of the body at the address, by call or tail call
    executions,   // of the codepath there
    fallThrough,  // of the branch that ends that codepath; it was taken the other times
    brokenOff,    // executions of it that a fault or a signal ended after `instructions` of them
};
inline constexpr Counted lastCounted = Counted::brokenOff;

// What one thread added to one image's counters between its last snapshot and `time`. Zeros are
// left out. A snapshot of a running thread may be a step behind in some; later ones make it up.
struct Counts {
    std::uint32_t thread = 0;
    std::uint32_t image = 0;
    Microseconds time = 0;
    std::vector<Counted> what;
    std::vector<FileAddress> address;
    std::vector<std::uint32_t> instructions;  // 0 but for brokenOff
    std::vector<std::uint64_t> count;

    bool operator==(const Counts&) const = default;
};

// The same for the dynamic call tree. Here each frame of a stack is the entry of a body, and stands
// for that body's routine alone. A recursive call is counted at the frame already on the stack,
// with `caller` saying who made it.
struct Calls {
    std::uint32_t thread = 0;
    Microseconds time = 0;
    std::vector<StackId> stack;   // of the routine that was called
    std::vector<StackId> caller;  // the stack's parent, unless the call was recursive
    std::vector<std::uint64_t> count;

    bool operator==(const Calls&) const = default;
};

// Named markers, for every query. Data belongs to the latest one at or before its end, but for a
// snapshot at an event's very time, which was taken to close the stretch before it.
struct Events {
    std::vector<Microseconds> time;
    std::vector<std::string> name;

    bool operator==(const Events&) const = default;
};

}  // namespace pca
