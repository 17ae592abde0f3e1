#include "collector/record/names/noise.h"

#include <algorithm>
#include <set>

namespace pca {
namespace {

using Kind = Instruction::Kind;
using BlockSet = std::vector<bool>;

class NoiseFinder {
public:
    NoiseFinder(const PlacedBody& body, const Callees& callees)
        : body_(body),
          blocks_(body.code().blocks),
          noise_{BlockSet(blocks_.size()), BlockSet(blocks_.size())} {
        for (const Block& block : blocks_) {
            // That is how Rust ends a `match` that has no other case.
            const bool impossible = body.dialect().language == Language::rust && block.count == 1 &&
                                    body.code().lastOf(block).kind == Kind::traps;
            callees_.push_back(impossible ? Callee::failsCheck : callees.of(body.code(), block));
        }
    }

    Noise find() && {
        markChecks();
        markUnreached();
        markBranches();
        // clang gives the start of a handler the line where another one ends.
        for (std::uint32_t block = 0; body_.dialect().byClang && block < blocks_.size(); ++block) {
            if (callees_[block] == Callee::beginsCatch) noise_.blocks[block] = true;
        }
        return std::move(noise_);
    }

private:
    bool returnsFrom(std::uint32_t block) const {
        const Callee callee = callees_[block];
        return callee != Callee::neverReturns && callee != Callee::resumesUnwinding &&
               callee != Callee::failsCheck;
    }

    bool unwindsOn(std::uint32_t block) const {
        return returnsFrom(block) && callees_[block] != Callee::beginsCatch;
    }

    // The blocks that `isStart` picks, and all that `neighbours` leads to along edges that
    // `passes`.
    BlockSet spread(auto&& isStart, auto&& neighbours, auto&& passes) const {
        BlockSet found(blocks_.size());
        std::vector<std::uint32_t> pending;
        const auto add = [&](std::uint32_t block) {
            found[block] = true;
            pending.push_back(block);
        };
        for (std::uint32_t block = 0; block < blocks_.size(); ++block) {
            if (isStart(block)) add(block);
        }
        while (!pending.empty()) {
            const std::uint32_t from = pending.back();
            pending.pop_back();
            for (const std::uint32_t to : (body_.*neighbours)(from)) {
                if (to != noIndex && !found[to] && passes(from, to)) add(to);
            }
        }
        return found;
    }

    // What a landing pad leads to, and leads in turn only to a handler or to more unwinding. gcc
    // may share a finalizer between that path and the ordinary one, and then it is not among these.
    BlockSet findCleanUp() const {
        const BlockSet afterPad =
            spread([&](std::uint32_t block) { return blocks_[block].landingPad; },
                   &PlacedBody::successorsOf,
                   [&](std::uint32_t from, std::uint32_t /*to*/) { return unwindsOn(from); });
        std::vector<int> waysLeft;
        for (const Block& block : blocks_) waysLeft.push_back(block.exit == Exit::branch ? 2 : 1);
        return spread(
            [&](std::uint32_t block) {
                return afterPad[block] && (callees_[block] == Callee::resumesUnwinding ||
                                           callees_[block] == Callee::beginsCatch);
            },
            &PlacedBody::predecessorsOf,
            [&](std::uint32_t later, std::uint32_t block) {
                return afterPad[block] && unwindsOn(block) && !blocks_[later].landingPad &&
                       --waysLeft[block] == 0;
            });
    }

    // A call that clean-up follows is of a routine that does not return, whatever its name.
    void markUnreached() {
        const BlockSet cleanUp = findCleanUp();
        const BlockSet reached = spread(
            [&](std::uint32_t block) {
                return block == 0 || callees_[block] == Callee::beginsCatch ||
                       (blocks_[block].addressTaken && !blocks_[block].landingPad &&
                        !cleanUp[block]);
            },
            &PlacedBody::successorsOf,
            [&](std::uint32_t from, std::uint32_t to) {
                return returnsFrom(from) && !blocks_[to].landingPad && !cleanUp[to];
            });
        for (std::uint32_t block = 0; block < blocks_.size(); ++block) {
            if (!reached[block] || isFilling(block)) noise_.blocks[block] = true;
        }
    }

    // Alignment or a trap after a call, which may never return.
    bool isFilling(std::uint32_t index) const {
        const Block& block = blocks_[index];
        const std::vector<std::uint32_t>& before = body_.predecessorsOf(index);
        if (before.size() != 1 || blocks_[before.front()].exit != Exit::call) return false;
        for (std::uint32_t at = block.first; at < block.first + block.count; ++at) {
            const Kind kind = body_.code().instructions[at].kind;
            if ((kind != Kind::padding && kind != Kind::traps) || !body_.rowsAt(at).empty())
                return false;
        }
        return true;
    }

    // Where a branch leads if not to `successor`, past any block that only jumps.
    std::uint32_t otherWay(std::uint32_t block, std::uint32_t successor) const {
        const auto [next, target] = body_.successorsOf(block);
        const std::uint32_t other = next == successor ? target : next;
        const bool onlyJumps =
            other != noIndex && blocks_[other].count == 1 && blocks_[other].exit == Exit::jump;
        return onlyJumps ? body_.successorsOf(other)[1] : other;
    }

    void markChecks() {
        std::vector<std::uint32_t> failures;
        for (std::uint32_t block = 1; block < blocks_.size(); ++block) {
            if (callees_[block] == Callee::failsCheck || callees_[block] == Callee::servesCheck)
                failures.push_back(block);
        }
        while (!failures.empty()) {
            const std::uint32_t failure = failures.back();
            failures.pop_back();
            noise_.blocks[failure] = true;
            for (const std::uint32_t check : body_.predecessorsOf(failure)) {
                if (check == 0 || noise_.blocks[check]) continue;
                if (blocks_[check].exit == Exit::branch) {
                    markIfSecondLook(check, failure);
                } else if (blocks_[check].exit != Exit::call &&
                           body_.exitOf(check).onLineOf(body_.positionOf(blocks_[check].first))) {
                    failures.push_back(check);
                }
            }
        }
    }

    // A sanitizer takes a quick look, and a closer one only if that fails.
    void markIfSecondLook(std::uint32_t check, std::uint32_t failure) {
        const std::vector<std::uint32_t>& before = body_.predecessorsOf(check);
        if (before.size() != 1 || blocks_[before.front()].exit != Exit::branch ||
            body_.exitOf(before.front()) != body_.exitOf(check) ||
            otherWay(before.front(), check) != otherWay(check, failure)) {
            return;
        }
        noise_.blocks[check] = true;
    }

    // The closing braces of the routine and of scopes with destructors. A branch at one chooses
    // what to destroy, or where to go on afterwards.
    std::set<Position> findClosingBraces() const {
        std::set<Position> braces;
        std::set<Position> linesWithWork;
        for (std::uint32_t block = 0; block < blocks_.size(); ++block) {
            if (noise_.blocks[block]) continue;
            const Position exit = body_.exitOf(block);
            if (callees_[block] == Callee::destructor) {
                braces.insert(exit);
            } else if (blocks_[block].exit == Exit::call) {
                linesWithWork.insert({exit.module, exit.line});
            }
        }
        std::erase_if(braces, [&](const Position& brace) {
            return brace.column == 0 || linesWithWork.contains({brace.module, brace.line});
        });
        return braces;
    }

    // The branch after a shared finalizer asks whether an exception is under way.
    BlockSet findFirstAfterPads() const {
        return spread([&](std::uint32_t block) { return blocks_[block].landingPad; },
                      &PlacedBody::successorsOf,
                      [&](std::uint32_t from, std::uint32_t /*to*/) {
                          return unwindsOn(from) && blocks_[from].exit != Exit::branch;
                      });
    }

    void markBranches() {
        const BlockSet firstAfterPads = findFirstAfterPads();
        const std::set<Position> braces = findClosingBraces();
        const auto isAdded = [&](std::uint32_t block) {
            return block != noIndex &&
                   (noise_.blocks[block] || callees_[block] == Callee::guardsStatic);
        };
        for (std::uint32_t block = 0; block < blocks_.size(); ++block) {
            if (blocks_[block].exit != Exit::branch) continue;
            const Position exit = body_.exitOf(block);
            const std::uint32_t last = blocks_[block].first + blocks_[block].count - 1;
            constexpr std::uint8_t noOverflow = 1;  // the condition after `overflow`, which is 0
            const bool checksOverflow = body_.dialect().language == Language::ada &&
                                        body_.code().instructions[last].condition <= noOverflow;
            noise_.branches[block] =
                checksOverflow || noise_.blocks[block] || firstAfterPads[block] ||
                std::ranges::any_of(body_.successorsOf(block), isAdded) ||
                (block > 0 && callees_[block - 1] == Callee::guardsStatic) || exit.line == 0 ||
                exit == body_.prologue() || braces.contains(exit) ||
                body_.instances()[body_.instanceOf(last)].generated;
        }
    }

    const PlacedBody& body_;
    const std::vector<Block>& blocks_;
    std::vector<Callee> callees_;
    Noise noise_;
};

}  // namespace

Noise findNoise(const PlacedBody& body, const Callees& callees) {
    return NoiseFinder(body, callees).find();
}

}  // namespace pca
