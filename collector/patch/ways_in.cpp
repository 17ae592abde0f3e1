#include "collector/patch/ways_in.h"

#include <algorithm>
#include <set>

#include "collector/patch/frame_index.h"
#include "collector/patch/idioms.h"

namespace pca {
namespace {

using agent::Range;
using Kind = Instruction::Kind;

// Each table is tried from each label, so these bound the work.
constexpr std::size_t mostBaseLabels = 8;
constexpr std::uint64_t mostDistances = 4096;

class WayFinder {
public:
    WayFinder(const ElfFile& file, std::vector<Body>& bodies)
        : file_(file),
          bodies_(bodies),
          fixedAddresses_(file.header().e_type == ET_EXEC),
          offsetTable_(globalOffsetTable(file)) {
        for (std::uint32_t index = 0; index < bodies.size(); ++index) addParts(index);
        std::ranges::sort(parts_, {}, [](const Part& part) { return part.range.start; });
    }

    std::vector<WaysIn> find() && {
        const FrameIndex frames(file_);
        for (std::uint32_t body = 0; body < bodies_.size(); ++body) {
            followInstructions(body);
            for (const Range part : bodies_[body].extent) {
                for (const std::uint64_t pad : frames.landingPads(file_, part.start)) {
                    enter(locate(pad), WaysIn::landingPad);
                }
            }
        }
        followPointersInData();
        // The kernel restarts such a sequence only while the pc is in the original.
        for (const std::uint64_t start : restartableSequences(file_)) {
            if (const auto place = locate(start)) refuse(place->body, Probing::holdsData);
        }
        return std::move(ways_);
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
    // What one body's instructions name.
    struct Named {
        std::set<std::uint64_t> tables;
        std::set<std::uint64_t> labels;
    };

    void addParts(std::uint32_t index) {
        const std::vector<Instruction>& instructions = bodies_[index].instructions;
        std::uint32_t next = 0;
        for (const Range range : bodies_[index].extent) {
            const std::uint32_t first = next;
            while (next < instructions.size() && range.contains(instructions[next].address)) ++next;
            parts_.push_back({range, index, first, next});
        }
        ways_.push_back({std::vector<std::uint8_t>(instructions.size()),
                         std::ranges::any_of(instructions, [&](const Instruction& one) {
                             return isIndirectJump(file_, one);
                         })});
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

    void enter(const std::optional<Location>& place, WaysIn::Mark mark) {
        if (!place) return;
        if (!place->instruction) return refuse(place->body, Probing::enteredInside);
        ways_[place->body].marks[*place->instruction] |= mark;
    }

    // True if it is a place in that body that one of its indirect jumps could lead to.
    bool takeAsLabel(std::uint32_t body, const std::optional<Location>& place) {
        if (!place || place->body != body || !place->instruction || !ways_[body].jumpsIndirectly) {
            return false;
        }
        if (*place->instruction != 0) enter(place, WaysIn::addressTaken);
        return true;
    }

    void followInstructions(std::uint32_t body) {
        const std::vector<Instruction>& instructions = bodies_[body].instructions;
        const std::uint64_t anchor =
            fixedAddresses_ ? 0 : largeModelAnchor(bodies_[body], offsetTable_);
        const std::uint64_t offsetBase = anchor != 0 ? offsetTable_ : 0;
        Named named;
        for (std::uint32_t at = 0; at < instructions.size(); ++at) {
            const Instruction& instruction = instructions[at];
            if (instruction.target != 0) followTarget(body, instruction);
            if (instruction.reference != anchor && (instruction.ripOffset != 0 || fixedAddresses_))
                followReference(body, instruction, named);
            if (instruction.constant != 0 && (fixedAddresses_ || offsetBase != 0))
                followConstant(body, offsetBase + instruction.constant, named);
            if (at + 1 < instructions.size() && isResumedAfter(file_, instructions, at))
                ways_[body].marks[at + 1] |= WaysIn::addressTaken;
        }
        if (!ways_[body].jumpsIndirectly) return;
        followTables(body, named, offsetBase);
        bodies_[body].computesLabels = !named.labels.empty();
    }

    void followTarget(std::uint32_t body, const Instruction& instruction) {
        const auto place = locate(instruction.target);
        if (!place) return;
        const bool staysInside = place->body == body && instruction.kind != Kind::calls;
        if (staysInside || place->instruction != 0U)
            enter(place, staysInside ? WaysIn::jumpedTo : WaysIn::addressTaken);
    }

    void followReference(std::uint32_t body, const Instruction& instruction, Named& named) {
        const std::uint64_t address = instruction.reference;
        const auto place = locate(address);
        if (place && instruction.accessesReference) return refuse(place->body, Probing::holdsData);
        if (!place || instruction.ripOffset == 0) return followConstant(body, address, named);
        if (place->instruction == 0U) return;
        if (!takeAsLabel(body, place)) return refuse(place->body, Probing::holdsData);
        named.labels.insert(address);
    }

    // Any large number may look like an address, so one inside an instruction is taken for none.
    void followConstant(std::uint32_t from, std::uint64_t address, Named& named) {
        const auto place = locate(address);
        if (!place && ways_[from].jumpsIndirectly) named.tables.insert(address);
        if (!place || !place->instruction || *place->instruction == 0) return;
        if (takeAsLabel(from, place)) {
            named.labels.insert(address);
        } else if (bodies_[place->body].instructions[*place->instruction - 1].goesOn()) {
            enter(place, WaysIn::addressTaken);
        } else if (place->body == from || ways_[from].jumpsIndirectly) {
            refuse(place->body, Probing::holdsData);  // or a goto from a nested routine leads there
        }
    }

    void followTables(std::uint32_t body, const Named& named, std::uint64_t offsetBase) {
        for (auto start = named.tables.begin(); start != named.tables.end(); ++start) {
            const auto next = std::next(start);
            const Range table{*start, next != named.tables.end() ? *next : UINT64_MAX};
            followTable<std::int32_t>(body, table, table.start);
            followTable<std::int64_t>(body, table, table.start);
            if (fixedAddresses_ || offsetBase != 0)
                followTable<std::uint64_t>(body, table, offsetBase);
            if (named.labels.size() > mostBaseLabels) continue;
            for (const std::uint64_t label : named.labels) {
                followTable<std::int16_t>(body, table, label, mostDistances);
                followTable<std::int32_t>(body, table, label, mostDistances);
                followTable<std::int64_t>(body, table, label, mostDistances);
            }
        }
    }

    // A table has no stated length, so it is read for as long as it makes sense.
    template <class Entry>
    void followTable(std::uint32_t body, Range table, std::uint64_t base,
                     std::uint64_t most = UINT64_MAX) {
        const auto bytes = segmentAt(file_, table.start).within(table).bytes;
        for (std::size_t index = 0; index < std::min(bytes.size() / sizeof(Entry), most); ++index) {
            const std::uint64_t target =
                base + agent::load<Entry>(agent::addressOf(&bytes[index * sizeof(Entry)]));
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

    const ElfFile& file_;
    std::vector<Body>& bodies_;
    bool fixedAddresses_;
    std::uint64_t offsetTable_;
    std::vector<Part> parts_;
    std::vector<WaysIn> ways_;
};

}  // namespace

std::vector<WaysIn> findWaysIn(const ElfFile& file, std::vector<Body>& bodies) {
    return WayFinder(file, bodies).find();
}

}  // namespace pca
