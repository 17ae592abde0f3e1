#include "collector/patch/flow_graph.h"

#include <algorithm>
#include <future>

#include "collector/patch/frame_index.h"

namespace pca {
namespace {

using agent::Range;
using Kind = Instruction::Kind;

// What is known to lead to an instruction, besides the one before it.
enum Mark : std::uint8_t { jumpedTo = 1, addressTaken = 2, landingPad = 4 };

bool isIndirectJump(const Instruction& instruction) {
    return instruction.kind == Kind::jumps && instruction.target == 0;
}

bool goesOn(const Instruction& instruction) {
    return instruction.kind != Kind::jumps && instruction.kind != Kind::returns &&
           instruction.kind != Kind::traps;
}

void decodeBody(const ElfFile& file, Body& body) {
    for (const Range part : body.extent) {
        const Code code = segmentAt(file, part.start).within(part);
        if (code.bytes.empty() || code.bytes.size() != part.size())
            body.refusal = Probing::undecodable;
        const std::vector<Instruction> decoded = decode(code);
        body.instructions.insert(body.instructions.end(), decoded.begin(), decoded.end());
    }
    for (const Instruction& instruction : body.instructions) {
        if (instruction.kind == Kind::syscall) body.refusal = Probing::makesSystemCalls;
        if (instruction.kind == Kind::unlikely || instruction.kind == Kind::anchored) {
            body.refusal = Probing::undecodable;
        }
    }
}

class GraphBuilder {
public:
    GraphBuilder(const ElfFile& file, std::vector<Body>& bodies)
        : file_(file), bodies_(bodies), fixedAddresses_(file.header().e_type == ET_EXEC) {
        for (std::uint32_t index = 0; index < bodies.size(); ++index) addParts(index);
        std::ranges::sort(parts_, {}, [](const Part& part) { return part.range.start; });
    }

    void build() {
        const FrameIndex frames(file_);
        for (std::uint32_t body = 0; body < bodies_.size(); ++body) {
            followInstructions(body);
            for (const Range part : bodies_[body].extent) {
                for (const std::uint64_t pad : frames.landingPads(file_, part.start)) {
                    enter(locate(pad), landingPad);
                }
            }
        }
        followPointersInData();
        for (std::uint32_t body = 0; body < bodies_.size(); ++body) {
            if (!bodies_[body].refusal) cutIntoBlocks(body);
        }
    }

private:
    struct Part {
        Range range;
        std::uint32_t body, first, end;  // its instructions
    };
    struct Location {
        std::uint32_t body;
        std::optional<std::uint32_t> instruction;  // none inside one
    };

    void addParts(std::uint32_t index) {
        const std::vector<Instruction>& instructions = bodies_[index].instructions;
        std::uint32_t next = 0;
        for (const Range range : bodies_[index].extent) {
            const std::uint32_t first = next;
            while (next < instructions.size() && range.contains(instructions[next].address)) ++next;
            parts_.push_back({range, index, first, next});
        }
        marks_.emplace_back(instructions.size());
        jumpsIndirectly_.push_back(std::ranges::any_of(instructions, isIndirectJump));
    }

    std::optional<Location> locate(std::uint64_t address) const {
        const auto part = std::ranges::partition_point(
            parts_, [&](const Part& one) { return one.range.end <= address; });
        if (part == parts_.end() || !part->range.contains(address)) return std::nullopt;
        const auto all = bodies_[part->body].instructions.begin();
        const auto found = std::ranges::lower_bound(all + part->first, all + part->end, address, {},
                                                    &Instruction::address);
        if (found == all + part->end || found->address != address) return Location{part->body, {}};
        return Location{part->body, found - all};
    }

    void refuse(std::uint32_t body, Probing reason) {
        if (!bodies_[body].refusal) bodies_[body].refusal = reason;
    }

    void enter(const std::optional<Location>& place, Mark mark) {
        if (!place) return;
        if (!place->instruction) return refuse(place->body, Probing::enteredInside);
        marks_[place->body][*place->instruction] |= mark;
    }

    // True if it is a place in that body that one of its indirect jumps could lead to.
    bool takeAsLabel(std::uint32_t body, const std::optional<Location>& place) {
        if (!place || place->body != body || !place->instruction || !jumpsIndirectly_[body]) {
            return false;
        }
        if (*place->instruction != 0) enter(place, addressTaken);
        return true;
    }

    void followInstructions(std::uint32_t body) {
        std::vector<std::uint64_t> tables;
        for (const Instruction& instruction : bodies_[body].instructions) {
            if (instruction.target != 0) followTarget(body, instruction);
            if (instruction.reference == 0 || (instruction.ripOffset == 0 && !fixedAddresses_))
                continue;
            const auto place = locate(instruction.reference);
            if (!place) {
                tables.push_back(instruction.reference);
            } else if (instruction.accessesReference) {
                refuse(place->body, Probing::holdsData);
            } else if (place->instruction != 0U && !takeAsLabel(body, place)) {
                followInnerAddress(body, instruction, *place);
            }
        }
        if (!jumpsIndirectly_[body]) return;
        std::ranges::sort(tables);
        for (std::size_t index = 0; index < tables.size(); ++index) {
            const Range table{tables[index],
                              index + 1 < tables.size() ? tables[index + 1] : UINT64_MAX};
            followTable<std::int32_t>(body, table, table.start);
            if (fixedAddresses_) followTable<std::uint64_t>(body, table, 0);
        }
    }

    void followTarget(std::uint32_t body, const Instruction& instruction) {
        const auto place = locate(instruction.target);
        if (!place) return;
        const bool staysInside = place->body == body && instruction.kind != Kind::calls;
        if (staysInside || place->instruction != 0U)
            enter(place, staysInside ? jumpedTo : addressTaken);
    }

    // Where code is not relocated, any large constant may look like such an address. It counts
    // only if it is of something that the code before it never runs into.
    void followInnerAddress(std::uint32_t from, const Instruction& instruction, Location place) {
        const bool standsApart =
            place.instruction && !goesOn(bodies_[place.body].instructions[*place.instruction - 1]);
        if (instruction.ripOffset != 0 || (standsApart && place.body == from)) {
            refuse(place.body, Probing::holdsData);
        }
    }

    // A switch's table has no stated length. Reading on past it only cuts a block needlessly.
    template <class Entry>
    void followTable(std::uint32_t body, Range table, std::uint64_t base) {
        const auto bytes = segmentAt(file_, table.start).within(table).bytes;
        for (std::size_t at = 0; at + sizeof(Entry) <= bytes.size(); at += sizeof(Entry)) {
            const std::uint64_t target = base + agent::load<Entry>(agent::addressOf(&bytes[at]));
            // A case that cannot happen may lead just past the end.
            const bool atEnd = std::ranges::count(bodies_[body].extent, target, &Range::end) != 0;
            if (!takeAsLabel(body, locate(target)) && !atEnd) return;
        }
    }

    // Tables of labels for a computed goto, or the relocations that will fill them.
    void followPointersInData() {
        if (parts_.empty()) return;
        const Range code{parts_.front().range.start, parts_.back().range.end};
        for (const Elf64_Shdr& section : file_.sections()) {
            const bool isData = section.sh_type == SHT_PROGBITS || section.sh_type == SHT_RELA;
            if (!isData || (section.sh_flags & (SHF_ALLOC | SHF_EXECINSTR)) != SHF_ALLOC) continue;
            const auto bytes = file_.bytes(section);
            for (std::size_t at = -section.sh_addr % 8; at + 8 <= bytes.size(); at += 8) {
                const auto word = agent::load<std::uint64_t>(agent::addressOf(&bytes[at]));
                if (!code.contains(word)) continue;
                if (const auto place = locate(word)) takeAsLabel(place->body, place);
            }
        }
    }

    static Exit exitOf(const Body& body, const Instruction& last) {
        switch (last.kind) {
            case Kind::calls: return Exit::call;
            case Kind::branches: return Exit::branch;
            case Kind::returns:
            case Kind::traps: return Exit::leaves;
            case Kind::jumps:
                if (last.target == 0)
                    return last.ripOffset != 0 ? Exit::tailCall : Exit::indirectJump;
                return body.holds(last.target) ? Exit::jump : Exit::tailCall;
            default: return Exit::fallsThrough;
        }
    }

    void cutIntoBlocks(std::uint32_t index) {
        Body& body = bodies_[index];
        bool open = false;
        bool runInto = true;
        for (std::uint32_t at = 0; at < body.instructions.size(); ++at) {
            const Instruction& instruction = body.instructions[at];
            const std::uint8_t mark = marks_[index][at];
            if (at != 0 &&
                std::ranges::count(body.extent, instruction.address, &Range::start) != 0) {
                open = runInto = false;
            }
            const bool reached = runInto || mark != 0;
            if (!reached && instruction.kind == Kind::padding) continue;
            if (!open || mark != 0) {
                // What nothing is known to reach may be in a table that was not understood.
                const bool taken =
                    (mark & addressTaken) != 0 || (!reached && jumpsIndirectly_[index]);
                body.blocks.push_back(
                    {.first = at, .landingPad = (mark & landingPad) != 0, .addressTaken = taken});
            }
            Block& block = body.blocks.back();
            ++block.count;
            block.exit = exitOf(body, instruction);
            block.target = instruction.target;
            open = block.exit == Exit::fallsThrough;
            runInto = goesOn(instruction);
        }
    }

    const ElfFile& file_;
    std::vector<Body>& bodies_;
    bool fixedAddresses_;
    std::vector<Part> parts_;
    std::vector<std::vector<std::uint8_t>> marks_;  // by body and instruction
    std::vector<bool> jumpsIndirectly_;
};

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

    GraphBuilder(file, bodies).build();
    return bodies;
}

}  // namespace pca
