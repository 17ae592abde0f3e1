#include "collector/agent/stack_capture.h"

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

}  // namespace

void captureStack(Thread& thread, const Registers& registers, StackRecord& record) {
    Range& known = thread.knownStack;
    LiveTarget target(known, registers.rsp);
    Unwinder unwinder(registers, known.end, target);
    FrameList frames(at<std::uint64_t>(addressOf(&record + 1)));
    while (frames.add(unwinder.address()) && unwinder.step()) continue;

    record.header.words = wordsOf<StackRecord> + frames.size();
    record.whole = unwinder.reachedStart();
    const bool wasOwnStack = target.trusted() && known.end - unwinder.stackPointer() < pageSize;
    if (record.whole && wasOwnStack && registers.rsp < known.start) known.start = registers.rsp;
}

}  // namespace pca::agent
