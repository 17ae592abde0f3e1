#include "collector/agent/transfers.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>

#include "collector/agent/descriptors.h"
#include "collector/agent/tally.h"

namespace pca::agent {
namespace {

// One file's part in a call. Arguments are named by their numbers.
struct Side {
    enum class Position : std::uint8_t { current, inArgument, behindArgument };

    bool writes = false;
    std::uint8_t descriptor = 0;
    Position position = Position::current;
    std::uint8_t positionArgument = 0;
};

struct Sides {
    std::uint8_t count = 0;
    std::array<Side, mostTransfers> each{};
};

constexpr Sides sidesOf(std::uint32_t service) {
    using enum Side::Position;
    switch (service) {
        case SYS_read:
        case SYS_readv:
        case SYS_recvfrom:
        case SYS_recvmsg:
        case SYS_recvmmsg: return {1, {{{false}}}};
        case SYS_write:
        case SYS_writev:
        case SYS_sendto:
        case SYS_sendmsg:
        case SYS_sendmmsg:
        case SYS_vmsplice: return {1, {{{true}}}};
        case SYS_pread64:
        case SYS_preadv:
        case SYS_preadv2: return {1, {{{false, 0, inArgument, 3}}}};
        case SYS_pwrite64:
        case SYS_pwritev:
        case SYS_pwritev2: return {1, {{{true, 0, inArgument, 3}}}};
        case SYS_sendfile: return {2, {{{false, 1, behindArgument, 2}, {true, 0}}}};
        case SYS_splice:
        case SYS_copy_file_range:
            return {2, {{{false, 0, behindArgument, 1}, {true, 2, behindArgument, 3}}}};
        case SYS_tee: return {2, {{{false, 0}, {true, 1}}}};
        default: return {};
    }
}

std::uint64_t bytesMoved(const Thread& thread, long result) {
    if (result <= 0) return 0;
    if (thread.service != SYS_sendmmsg && thread.service != SYS_recvmmsg) return result;
    std::uint64_t bytes = 0;
    for (const mmsghdr& message : std::span(at<mmsghdr>(thread.arguments[1]), result)) {
        bytes += message.msg_len;
    }
    return bytes;
}

// The position is asked for and never worked out, since other processes may share it.
std::uint64_t offsetOf(const Thread& thread, Side side, std::uint64_t bytes) {
    const std::uint64_t argument = thread.arguments[side.positionArgument];
    if (side.position == Side::Position::inArgument && argument != noOffset) return argument;
    if (side.position == Side::Position::behindArgument && argument != 0) {
        return load<std::uint64_t>(argument) - bytes;
    }
    const long end = systemCall(SYS_lseek, thread.arguments[side.descriptor], 0, SEEK_CUR);
    return end >= static_cast<long>(bytes) ? end - bytes : noOffset;
}

// About a microsecond, which is too short for a page fault or a call to have gone to a device.
constexpr Ticks tooShortForDevice = 2500;

CallTrace::Blocks readBlocks() {
    const rusage usage = readRusage();
    return {static_cast<std::uint64_t>(usage.ru_inblock),
            static_cast<std::uint64_t>(usage.ru_oublock)};
}

bool hasDevice(std::span<const Transfer> transfers) {
    return std::ranges::any_of(transfers, [](const Transfer& one) { return one.seekable != 0; });
}

// Spares a system call. A write is counted when it makes a page dirty, which can be quick.
bool cannotHaveUsedDevice(const CallTrace& trace, const CallRecord& call,
                          const Transfer& transfer) {
    if (call.end - call.start >= tooShortForDevice) return false;
    if (transfer.writes == 0) return true;
    const Transfer& last = trace.lastTransfer;
    const std::uint64_t dirtyPage = (last.offset + last.bytes - 1) / pageSize;
    return trace.followsClosely && last.writes != 0 && last.bytes != 0 &&
           last.place == transfer.place && transfer.offset / pageSize == dirtyPage &&
           (transfer.offset + transfer.bytes - 1) / pageSize == dirtyPage;
}

}  // namespace

bool concernsIo(std::uint32_t service) {
    return sidesOf(service).count != 0 || service == SYS_io_uring_setup || service == SYS_io_setup;
}

std::uint8_t planTransfers(Thread& thread, std::array<Transfer, mostTransfers>& transfers) {
    const Sides sides = sidesOf(thread.service);
    for (std::uint8_t i = 0; i < sides.count; ++i) {
        const auto descriptor =
            static_cast<std::uint32_t>(thread.arguments[sides.each[i].descriptor]);
        // A copy's two descriptors may have the same place in the table; the second then takes the
        // next one.
        const bool clashes = i != 0 && descriptor % descriptorsRecalled == transfers[0].place;
        const auto place = static_cast<std::uint16_t>((descriptor + clashes) % descriptorsRecalled);
        transfers[i] = {.place = place,
                        .writes = sides.each[i].writes,
                        .seekable = describeDescriptor(thread, descriptor, place),
                        .blocks = 0,
                        .bytes = 0,
                        .offset = noOffset};
        if (thread.service == SYS_vmsplice) {
            transfers[i].writes = (systemCall(SYS_fcntl, descriptor, F_GETFL) & O_ACCMODE) != 0;
        }
    }
    return sides.count;
}

void beginTransfers(Thread& thread, std::span<const Transfer> transfers) {
    if (!hasDevice(transfers)) return;
    CallTrace& trace = thread.trace;
    trace.followsClosely = readTicks() - trace.blocksAfterAt < tooShortForDevice;
    trace.blocksBefore = trace.followsClosely ? trace.blocksAfter : readBlocks();
}

void endTransfers(Thread& thread, const CallRecord& call, std::span<Transfer> transfers) {
    if (transfers.empty()) return;
    const Sides sides = sidesOf(thread.service);
    const std::uint64_t bytes = bytesMoved(thread, call.result);
    for (std::size_t i = 0; i < transfers.size(); ++i) {
        transfers[i].bytes = bytes;
        if (transfers[i].seekable != 0 && bytes != 0) {
            transfers[i].offset = offsetOf(thread, sides.each[i], bytes);
        }
    }
    if (!hasDevice(transfers)) return;

    CallTrace& trace = thread.trace;
    const CallTrace::Blocks before = trace.blocksBefore;
    const bool cached = cannotHaveUsedDevice(trace, call, transfers.back());
    const CallTrace::Blocks after = cached ? before : readBlocks();
    for (Transfer& transfer : transfers) {
        transfer.blocks =
            transfer.writes != 0 ? after.written - before.written : after.read - before.read;
    }
    trace.blocksAfter = after;
    trace.followsClosely = false;  // in case this is repeated
    inOrder();
    trace.lastTransfer = transfers.back();
    trace.blocksAfterAt = cached ? call.end : readTicks();
}

}  // namespace pca::agent
