#include "collector/patch/call_sites.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "collector/agent/image_plan.h"

namespace pca {
namespace {

using agent::jumpLength;
using agent::Range;
using agent::syscallLength;
using Kind = Instruction::Kind;

// x86 decoding that begins anywhere falls into step with the true instructions within a few.
constexpr std::uint64_t runUp = 128;
// Past a described routine's end: its padding, and in glibc's clone the call itself.
constexpr std::uint64_t routineTail = 64;
// Either side of a site in undescribed code, for the jumps that lead near it.
constexpr std::uint64_t undescribedReach = 2048;

// The decoded surroundings of a site.
class Neighbourhood {
public:
    Neighbourhood() = default;
    explicit Neighbourhood(const Code& code) : range_(code.range()), instructions_(decode(code)) {
        for (const Instruction& instruction : instructions_) {
            if (instruction.target != 0) targets_.push_back(instruction.target);
        }
        std::ranges::sort(targets_);
    }

    Range range() const { return range_; }

    std::optional<std::size_t> syscallAt(std::uint64_t address) const {
        const auto found =
            std::ranges::lower_bound(instructions_, address, {}, &Instruction::address);
        if (found == instructions_.end() || found->address != address ||
            found->kind != Kind::syscall) {
            return std::nullopt;
        }
        return found - instructions_.begin();
    }

    // Hand-written code keeps tables among its routines, and two of their bytes may look like ours.
    bool looksLikeCode(std::size_t site) const {
        const std::size_t first = site - std::min<std::size_t>(site, 48);
        return std::none_of(&instructions_[first], &instructions_[site],
                            [](const Instruction& one) { return one.kind == Kind::unlikely; });
    }

    // In order of safety. The first two overwrite no place that anything could jump to, even
    // through a table, and the third leaves the call and what follows it intact.
    std::optional<CallSite> makeRoom(std::size_t site, std::vector<Range>& taken) const {
        CallSite room{instructions_[site].address, {}, {}, {}};
        std::size_t first = site;
        const auto bytesBefore = [&] { return room.address - instructions_[first].address; };
        while (bytesBefore() < jumpLength && first > 0 && !isTarget(first) &&
               instructions_[first - 1].kind == Kind::movable && isFree(first - 1, taken)) {
            --first;
        }
        if (bytesBefore() < jumpLength || first + 1 < site) room.island = findIsland(site, taken);
        if (room.island) {
            taken.push_back({*room.island, *room.island + jumpLength});
            return room;
        }

        std::size_t last = site;
        while (instructions_[last].end() - instructions_[first].address < jumpLength) {
            if (instructions_[last].kind == Kind::returns || ++last == instructions_.size()) {
                return std::nullopt;
            }
            const Kind kind = instructions_[last].kind;
            if (isTarget(last) || (kind != Kind::movable && kind != Kind::returns)) {
                return std::nullopt;
            }
        }
        room.before.assign(&instructions_[first], &instructions_[site]);
        room.after.assign(&instructions_[site] + 1, &instructions_[last] + 1);
        taken.push_back({instructions_[first].address, instructions_[last].end()});
        return room;
    }

private:
    bool isTarget(std::size_t index) const {
        return std::ranges::binary_search(targets_, instructions_[index].address);
    }

    static bool isFree(Range bytes, const std::vector<Range>& taken) {
        // Sites come in order, and only the last few can have reached this far.
        const auto recent = static_cast<std::ptrdiff_t>(std::min<std::size_t>(taken.size(), 128));
        return std::none_of(taken.end() - recent, taken.end(),
                            [&](Range other) { return other.overlaps(bytes); });
    }
    bool isFree(std::size_t index, const std::vector<Range>& taken) const {
        return isFree({instructions_[index].address, instructions_[index].end()}, taken);
    }

    // In padding that nothing runs: after a return or a jump, and before the next target.
    std::optional<std::uint64_t> findIsland(std::size_t site,
                                            const std::vector<Range>& taken) const {
        const std::uint64_t from = instructions_[site].end();
        const std::size_t limit = std::min(instructions_.size(), site + 128);
        for (std::size_t index = site - std::min<std::size_t>(site, 128); index < limit; ++index) {
            const Instruction& exit = instructions_[index];
            if (exit.kind != Kind::returns && exit.kind != Kind::jumps) continue;
            std::size_t last = index;
            while (last + 1 < instructions_.size() &&
                   instructions_[last + 1].kind == Kind::padding && !isTarget(last + 1)) {
                ++last;
            }
            for (std::uint64_t start = exit.end(); start + jumpLength <= instructions_[last].end();
                 start += jumpLength) {
                const auto distance = static_cast<std::int64_t>(start - from);
                if (distance >= INT8_MIN && distance <= INT8_MAX &&
                    isFree({start, start + jumpLength}, taken)) {
                    return start;
                }
            }
        }
        return std::nullopt;
    }

    Range range_;
    std::vector<Instruction> instructions_;
    std::vector<std::uint64_t> targets_;
};

using Opcode = std::array<std::uint8_t, 2>;
constexpr Opcode syscallOpcode{0x0f, 0x05};
constexpr Opcode segmentBaseOpcode{0x0f, 0xae};  // and fences; the next byte tells which

std::vector<std::uint64_t> candidatesIn(const Code& code, Opcode opcode) {
    std::vector<std::uint64_t> candidates;
    const std::uint8_t* const end = code.bytes.data() + code.bytes.size();
    // By the second byte, which is far the rarer.
    for (const std::uint8_t* next = code.bytes.data() + 1; next < end; ++next) {
        next = static_cast<const std::uint8_t*>(std::memchr(next, opcode[1], end - next));
        if (next == nullptr) break;
        if (next[-1] == opcode[0])
            candidates.push_back(code.address + (next - 1 - code.bytes.data()));
    }
    return candidates;
}

std::uint64_t backFrom(std::uint64_t address, std::uint64_t distance, std::uint64_t limit) {
    return address - std::min(distance, address - limit);
}

bool setsGs(const Code& code, const FrameIndex& frames) {
    return std::ranges::any_of(candidatesIn(code, segmentBaseOpcode), [&](std::uint64_t address) {
        const Range routine = frames.around(address).routine;
        if (!routine.contains(address)) return false;
        const Range lead{backFrom(address, runUp, routine.start), address + sizeof(Opcode) + 1};
        return decode(code.within(lead)).back().kind == Kind::setsGs;
    });
}

}  // namespace

void findCallSites(const Code& code, const FrameIndex& frames, CallSites& found) {
    found.setsGs = found.setsGs || setsGs(code, frames);
    Neighbourhood around;
    std::vector<Range> taken;
    for (const std::uint64_t address : candidatesIn(code, syscallOpcode)) {
        const auto [routine, nextStart] = frames.around(address);
        if (address < routine.start || std::ranges::binary_search(found.copied, address)) continue;
        const bool described = address <= routine.end;
        const Range region =
            described ? Range{routine.start, std::min(nextStart, routine.end + routineTail)}
                      : Range{backFrom(address, undescribedReach, routine.end),
                              std::min(nextStart, address + undescribedReach)};

        if (!described || around.range().start != region.start) {
            // Most candidates are parts of other instructions, and their routines may be huge.
            const Range lead{backFrom(address, runUp, region.start), address + syscallLength};
            if (lead.start != region.start &&
                !Neighbourhood(code.within(lead)).syscallAt(address)) {
                continue;
            }
            around = Neighbourhood(code.within(region));
        }
        const auto site = around.syscallAt(address);
        if (!site || !around.looksLikeCode(*site)) continue;
        if (auto room = around.makeRoom(*site, taken)) {
            found.patchable.push_back(std::move(*room));
        } else {
            ++found.left;
        }
    }
}

}  // namespace pca
