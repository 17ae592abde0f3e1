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
    LiveTarget(Range knownStack, std::uint64_t sp)
        : trustedWords_{knownStack.start, knownStack.end - 7} {
        // Below the stack pointer the stack may have been unmapped or made a guard.
        if (trustedWords_.contains(sp)) trustedWords_.start = sp;
    }

    bool read(std::uint64_t address, std::uint64_t& word) {
        if (!trustedWords_.contains(address) && !isOnReadablePage(address)) return false;
        word = load<std::uint64_t>(address);
        return true;
    }

    void distrust() { trustedWords_ = {}; }
    bool trusted() const { return trustedWords_.end != 0; }

private:
    bool isOnReadablePage(std::uint64_t address) {
        if (address % 8 == 0 && address / pageSize == readablePage_) return true;
        if (!isReadable(address)) return false;
        readablePage_ = address / pageSize;
        return true;
    }

    Range trustedWords_;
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

}  // namespace

bool captureStack(Thread& thread, const Registers& registers, RecordHeader& record) {
    Range& known = thread.knownStack;
    LiveTarget target(known, registers.rsp);
    Unwinder unwinder(registers, known.end, target);
    FrameList frames(at<std::uint64_t>(addressOf(&record)) + record.words);
    while (frames.add(unwinder.address()) && unwinder.step()) continue;

    record.words += frames.size();
    const bool whole = unwinder.reachedStart();
    const bool wasOwnStack = target.trusted() && known.end - unwinder.stackPointer() < pageSize;
    if (whole && wasOwnStack && registers.rsp < known.start) known.start = registers.rsp;
    return whole;
}

void publishWithStack(Thread& thread, RecordHeader& record, std::uint32_t wordsBeforeFrames,
                      StackTag& tag) {
    const std::uint32_t frameCount = std::min(record.words - wordsBeforeFrames, mostFrames);
    if (frameCount == 0) return publishRecord(*thread.slot, wordsBeforeFrames);
    const std::uint64_t hash = hashOf(
        {at<std::uint64_t>(addressOf(&record)) + wordsBeforeFrames, frameCount}, tag.whole != 0);
    tag.index = (hash >> 32) % stacksRecalled;
    std::uint64_t& known = recallOf(thread).stacks[(hash >> 32) % stacksRecalled];
    inOrder();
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
