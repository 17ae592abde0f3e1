#include "collector/agent/stack_capture.h"

#include <span>

#include "collector/agent/channel.h"
#include "collector/agent/frame_list.h"
#include "collector/agent/images.h"
#include "collector/agent/unwinder.h"

namespace pca::agent {
namespace {

// Memory is asked about a page at a time, except in the part of the thread's own stack that
// earlier walks have been through.
class LiveTarget : public RuleCache {
public:
    LiveTarget(Range knownStack, std::uint64_t sp, WalkMemo& memo)
        : trustedWords_{knownStack.start, knownStack.end - 7}, memo_(memo) {
        // Below the stack pointer the stack may have been unmapped or made a guard.
        if (trustedWords_.contains(sp)) trustedWords_.start = sp;
    }

    bool read(std::uint64_t address, std::uint64_t& word) {
        if (!trustedWords_.contains(address)) {
            readCount_ = WalkMemo::mostWords;  // it may not be there next time
            if (!isOnReadablePage(address)) return false;
        }
        word = load<std::uint64_t>(address);
        if (readCount_ < WalkMemo::mostWords) memo_.reads[readCount_++] = {address, word};
        return true;
    }

    void distrust() { trustedWords_ = {}; }
    bool trusted() const { return trustedWords_.end != 0; }
    std::uint32_t readCount() const { return readCount_; }

private:
    bool isOnReadablePage(std::uint64_t address) {
        if (address % 8 == 0 && address / pageSize == readablePage_) return true;
        if (!isReadable(address)) return false;
        readablePage_ = address / pageSize;
        return true;
    }

    Range trustedWords_;
    WalkMemo& memo_;
    std::uint32_t readCount_ = 0;
    std::uint64_t readablePage_ = ~std::uint64_t{0};
};

// A sum, so that the frames are mixed side by side. Addresses change their meaning with the images.
std::uint64_t hashOf(std::span<const std::uint64_t> frames, bool whole) {
    std::uint64_t sum = 0;
    std::uint64_t salt = (2 * imageGeneration() + (whole ? 2 : 1)) * 0xc2b2ae3d27d4eb4f;
    for (const std::uint64_t frame : frames) {
        salt += 0x9e3779b97f4a7c15;
        const __uint128_t product = __uint128_t{frame ^ salt} * (frame ^ 0xe7037ed1a0b428db);
        sum += static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64);
    }
    return sum | 1;
}

// For so few words, a loop is quicker than the processor's copying of strings.
void copyFrames(const std::uint64_t* from, std::uint32_t count, volatile std::uint64_t* to) {
    for (std::uint32_t i = 0; i < count; ++i) to[i] = from[i];
}

// A new place takes the turn of the oldest.
WalkMemo& memoFor(Thread& thread, const WalkMemo::Start& start) {
    auto& memos = recallOf(thread).walks;
    for (std::uint32_t i = 0; i < std::min<std::size_t>(thread.walkMemosTaken, memos.size()); ++i) {
        if (memos[i].start.pc == start.pc && memos[i].start.sp == start.sp) return memos[i];
    }
    return memos[thread.walkMemosTaken++ % memos.size()];
}

bool stillHolds(const WalkMemo& memo, const WalkMemo::Start& start, const Registers& registers) {
    if (memo.start != start || (memo.usedBp && memo.bp != registers.rbp)) return false;
    std::uint64_t difference = 0;
    for (const WalkMemo::Read& read : std::span(memo.reads).first(memo.readCount)) {
        difference |= load<std::uint64_t>(read.address) ^ read.word;
    }
    return difference == 0;
}

// Leaves the memo valid if the walk can be trusted to repeat.
bool walk(Thread& thread, const Registers& registers, const WalkMemo::Start& start, WalkMemo& memo,
          std::uint64_t* room) {
    memo.start.pc = 0;
    inOrder();
    Range& known = thread.knownStack;
    LiveTarget target(known, registers.rsp, memo);
    Unwinder unwinder(registers, known.end, target);
    FrameList frames(room);
    while (frames.add(unwinder.address()) && unwinder.step()) continue;

    const bool whole = unwinder.reachedStart();
    const bool wasOwnStack = target.trusted() && known.end - unwinder.stackPointer() < pageSize;
    if (whole && wasOwnStack && registers.rsp < known.start) known.start = registers.rsp;

    memo.frameCount = frames.size();
    memo.hash = 0;
    constexpr std::uint32_t bp = 1 << column::rbp;
    if (whole && wasOwnStack && (unwinder.registersUsed() & ~bp) == 0 &&
        std::max(target.readCount(), frames.size()) < WalkMemo::mostWords) {
        memo.usedBp = unwinder.registersUsed() != 0;
        memo.bp = registers.rbp;
        memo.readCount = target.readCount();
        copyFrames(room, frames.size(), memo.frames.data());
        memo.start = {0, start.sp, start.stackTop, start.imageGeneration};
        inOrder();
        memo.start.pc = start.pc;
    }
    return whole;
}

}  // namespace

bool captureStack(Thread& thread, const Registers& registers, RecordHeader& record) {
    const WalkMemo::Start start{registers.rip, registers.rsp, thread.knownStack.end,
                                imageGeneration()};
    WalkMemo& memo = memoFor(thread, start);
    std::uint64_t* room = at<std::uint64_t>(addressOf(&record)) + record.words;
    bool whole = true;
    if (start.pc != 0 && stillHolds(memo, start, registers)) {
        copyFrames(memo.frames.data(), memo.frameCount, room);
    } else {
        whole = walk(thread, registers, start, memo, room);
    }
    record.words += memo.frameCount;
    thread.lastWalk = &memo;
    return whole;
}

void publishWithStack(Thread& thread, RecordHeader& record, std::uint32_t wordsBeforeFrames,
                      StackTag& tag) {
    WalkMemo& walk = *thread.lastWalk;
    if (walk.hash == 0) {
        const std::uint64_t* frames = at<std::uint64_t>(addressOf(&record)) + wordsBeforeFrames;
        walk.hash = hashOf({frames, walk.frameCount}, tag.whole != 0);
    }
    const std::uint64_t hash = walk.hash;
    const std::uint16_t index = (hash >> 32) % stacksRecalled;
    tag.index = index;
    std::uint64_t& known = recallOf(thread).stacks[index];
    if (known == hash) {
        record.words = wordsBeforeFrames;
        return publishRecord(*thread.slot, wordsBeforeFrames);
    }
    known = 0;
    publishRecord(*thread.slot, record.words);
    inOrder();
    known = hash;
}

}  // namespace pca::agent
