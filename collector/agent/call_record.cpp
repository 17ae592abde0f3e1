#include "collector/agent/call_record.h"

#include "collector/agent/channel.h"
#include "collector/agent/stack_capture.h"
#include "collector/agent/tally.h"
#include "collector/agent/transfers.h"

namespace pca::agent {
namespace {

bool isWantedInAnyCase(const Thread& thread, const Tracing& tracing) {
    return tracing.services || (tracing.io && concernsIo(thread.service));
}

std::span<Transfer> transfersOf(CallRecord& record) {
    return {at<Transfer>(addressOf(&record + 1)),
            std::min<std::size_t>(record.transfers, mostTransfers)};
}

Tallies& talliesOf(CallRecord& record) {
    const std::span<Transfer> transfers = transfersOf(record);
    return *at<Tallies>(addressOf(transfers.data() + transfers.size()));
}

// All but its times and tallies. Null if the thread is not recorded.
CallRecord* compose(Thread& thread, const Tracing& tracing) {
    std::array<Transfer, mostTransfers> transfers;
    // First, since it may write records of its own.
    const std::uint8_t transferCount = tracing.io ? planTransfers(thread, transfers) : 0;
    auto* record = reinterpret_cast<CallRecord*>(reserveRecord(thread));
    if (record == nullptr) return nullptr;

    record->header.kind = RecordKind::call;
    record->result = unfinishedResult;
    record->service = serviceOf(thread);
    record->transfers = transferCount;
    record->tallied = tracing.tallies();
    for (std::uint8_t i = 0; i < transferCount; ++i) transfersOf(*record)[i] = transfers[i];
    record->header.words = wordsBeforeFrames(*record);
    record->stack.whole = captureStack(thread, thread.saved, record->header);
    return record;
}

void show(Thread& thread) {
    thread.slot->call.store(++thread.callCount, std::memory_order_release);
}

}  // namespace

bool neverBlocks(const Thread& thread) {
    switch (thread.service) {
        case SYS_futex: return (thread.arguments[1] & FUTEX_CMD_MASK) == FUTEX_WAKE;
        case SYS_clock_gettime:
        case SYS_gettimeofday:
        case SYS_getrusage:
        case SYS_times:
        case SYS_getpid:
        case SYS_getppid:
        case SYS_gettid:
        case SYS_getuid:
        case SYS_geteuid:
        case SYS_getgid:
        case SYS_getegid:
        case SYS_rt_sigaction:
        case SYS_rt_sigprocmask:
        case SYS_rt_sigreturn:
        case SYS_sched_yield: return true;
        default: return false;
    }
}

void openCall(Thread& thread) {
    const Tracing tracing = areaHeader().tracing;
    const bool traced = isWantedInAnyCase(thread, tracing) || tracing.tallies();
    if (!traced && (!tracing.blocking || neverBlocks(thread))) return;
    CallRecord* record = compose(thread, tracing);
    if (record == nullptr) return;
    if (!traced) return show(thread);

    CallTrace& trace = thread.trace;
    trace.head = thread.slot->head.load(std::memory_order_relaxed);
    if (!trace.resumed) {
        beginTransfers(thread, transfersOf(*record));
        trace.tallies.before = readTally(thread);
        trace.start = readTicks();
    }
    record->start = trace.start;
    if (record->tallied != 0) talliesOf(*record) = {trace.tallies.before, trace.tallies.before};
    show(thread);
    inOrder();
    trace.open = record;
}

void closeCall(Thread& thread, long result) {
    CallTrace& trace = thread.trace;
    CallRecord* record = trace.open;
    Slot* slot = slotOf(thread);
    // If the head has moved, an earlier try has published it.
    if (record != nullptr && slot != nullptr &&
        slot->head.load(std::memory_order_relaxed) == trace.head) {
        record->end = readTicks();
        bool wanted = isWantedInAnyCase(thread, areaHeader().tracing);
        if (record->tallied != 0) {
            const Tally after = readTally(thread);
            talliesOf(*record).after = after;
            wanted = wanted || after != trace.tallies.before;
        }
        record->result = result;
        endTransfers(thread, *record, transfersOf(*record));
        slot->call.store(0, std::memory_order_release);
        if (wanted) {
            publishWithStack(thread, record->header, wordsBeforeFrames(*record), record->stack);
        }
    }
    trace.resumed = false;
    dropCall(thread);
}

void dropCall(Thread& thread) {
    inOrder();
    thread.trace.open = nullptr;
    thread.trace.relayed = nullptr;
    if (Slot* slot = slotOf(thread)) slot->call.store(0, std::memory_order_release);
}

void beginHeldCall(Thread& thread) {
    CallTrace& trace = thread.trace;
    trace.tallies.before = trace.tallies.after = readTally(thread);
    trace.start = areaHeader().tracing.any() ? readTicks() : 0;
    trace.end = 0;
}

void enterKernel(Thread& thread) {
    if (!areaHeader().tracing.any()) return;
    rewindTally(thread, thread.trace.tallies.before);
    thread.trace.start = readTicks();
}

void leaveKernel(Thread& thread) {
    if (!areaHeader().tracing.any()) return;
    thread.trace.end = readTicks();
    thread.trace.tallies.after = readTally(thread);
}

void showHeldCall(Thread& thread) {
    CallRecord* record = compose(thread, areaHeader().tracing);
    if (record == nullptr) return;
    record->start = thread.trace.start;
    if (record->tallied != 0) talliesOf(*record) = thread.trace.tallies;
    show(thread);
}

void recordHeldCall(Thread& thread, long result) {
    const Tracing tracing = areaHeader().tracing;
    const CallTrace& trace = thread.trace;
    if (tracing.services || trace.tallies.after != trace.tallies.before) {
        const Ticks end = trace.end != 0 ? trace.end : readTicks();
        if (CallRecord* record = compose(thread, tracing)) {
            record->start = trace.start;
            record->end = end;
            record->result = result;
            if (record->tallied != 0) talliesOf(*record) = trace.tallies;
            publishWithStack(thread, record->header, wordsBeforeFrames(*record), record->stack);
        }
    }
    rewindTally(thread, trace.tallies.after);
}

}  // namespace pca::agent
