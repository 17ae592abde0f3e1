#include "collector/patch/flow_graph.h"

#include <algorithm>
#include <future>

#include "collector/patch/idioms.h"
#include "collector/patch/ways_in.h"

namespace pca {
namespace {

using agent::Range;
using Kind = Instruction::Kind;

void decodeBody(const ElfFile& file, Body& body) {
    for (const Range part : body.extent) {
        const Code code = segmentAt(file, part.start).within(part);
        if (code.bytes.empty() || code.bytes.size() != part.size())
            body.refusal = Probing::undecodable;
        const std::uint8_t preamble = body.instructions.empty() ? typePreambleOf(code) : 0;
        if (preamble != 0) {
            body.preamble = preamble;
            body.instructions.push_back(
                {.address = part.start, .length = preamble, .kind = Kind::padding});
        }
        const std::vector<Instruction> decoded =
            decode(code.within({part.start + preamble, part.end}));
        body.instructions.insert(body.instructions.end(), decoded.begin(), decoded.end());
    }
    for (const Instruction& instruction : body.instructions) {
        if (instruction.kind == Kind::unlikely || instruction.kind == Kind::anchored) {
            body.refusal = Probing::undecodable;
        }
    }
}

Exit exitOf(const Body& body, const Instruction& last) {
    switch (last.kind) {
        case Kind::calls: return Exit::call;
        case Kind::branches: return Exit::branch;
        case Kind::returns:
        case Kind::traps: return Exit::leaves;
        case Kind::jumps:
            if (last.target == 0) return last.ripOffset != 0 ? Exit::tailCall : Exit::indirectJump;
            return body.holds(last.target) ? Exit::jump : Exit::tailCall;
        default: return Exit::fallsThrough;
    }
}

void cutIntoBlocks(Body& body, const WaysIn& ways) {
    bool open = false;
    bool runInto = true;
    for (std::uint32_t at = 0; at < body.instructions.size(); ++at) {
        const Instruction& instruction = body.instructions[at];
        const std::uint8_t mark = ways.marks[at];
        if (at != 0 && std::ranges::count(body.extent, instruction.address, &Range::start) != 0) {
            open = runInto = false;
        }
        const bool reached = runInto || mark != 0;
        if (!reached && instruction.kind == Kind::padding) continue;
        if (!open || mark != 0) {
            // What nothing is known to reach may be in a table that was not understood.
            const bool taken =
                (mark & WaysIn::addressTaken) != 0 || (!reached && ways.jumpsIndirectly);
            body.blocks.push_back({.first = at,
                                   .landingPad = (mark & WaysIn::landingPad) != 0,
                                   .addressTaken = taken});
        }
        Block& block = body.blocks.back();
        ++block.count;
        block.exit = exitOf(body, instruction);
        block.target = instruction.target;
        open = block.exit == Exit::fallsThrough;
        runInto = instruction.goesOn();
    }
}

}  // namespace

std::vector<Body> buildFlowGraphs(const ElfFile& file, const std::vector<BodyExtent>& extents) {
    std::vector<Body> bodies(extents.size());
    // Decoding is most of the work, and the program is waiting.
    const auto decodeEveryOther = [&](std::size_t first) {
        for (std::size_t index = first; index < bodies.size(); index += 2) {
            bodies[index].extent = extents[index];
            decodeBody(file, bodies[index]);
        }
    };
    auto odd = std::async(std::launch::async | std::launch::deferred, decodeEveryOther, 1);
    decodeEveryOther(0);
    odd.get();

    const std::vector<WaysIn> ways = findWaysIn(file, bodies);
    for (std::size_t index = 0; index < bodies.size(); ++index) {
        if (!bodies[index].refusal) cutIntoBlocks(bodies[index], ways[index]);
    }
    return bodies;
}

}  // namespace pca
