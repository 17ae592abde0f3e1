#include "collector/agent/allowance.h"

#include <fcntl.h>

#include <algorithm>
#include <span>

#include "collector/agent/call_record.h"
#include "collector/agent/calls.h"
#include "collector/agent/channel.h"

namespace pca::agent {
namespace {

bool reservesCounters() {
    return areaHeader().counterBytes > pageSize;
}

rlimit realLimit() {
    rlimit limit{};
    systemCall(SYS_getrlimit, RLIMIT_AS, &limit);
    return limit;
}

std::uint64_t reservedBytes() {
    std::uint64_t bytes = 0;
    for (const Thread* thread = firstThread(); thread != nullptr; thread = thread->next) {
        bytes += windowOf(*thread).size();
    }
    return bytes;
}

// Only a privileged program can raise a hard limit, and the real one stays where it was.
long changeLimit(Process& process, const rlimit& previous, const rlimit& wanted) {
    if (wanted.rlim_cur > wanted.rlim_max) return -EINVAL;
    if (wanted.rlim_max > previous.rlim_max && systemCall(SYS_geteuid) != 0) return -EPERM;
    if (wanted.rlim_max > realLimit().rlim_max) {
        if (const long failure = systemCall(SYS_setrlimit, RLIMIT_AS, &wanted)) return failure;
    }
    process.addressLimit = wanted;
    return 0;
}

bool isWindow(Range memory) {
    for (const Thread* thread = firstThread(); thread != nullptr; thread = thread->next) {
        if (windowOf(*thread).overlaps(memory)) return true;
    }
    return false;
}

// Each line of /proc/self/maps begins with "START-END ".
void forEachMapping(long maps, auto visit) {
    std::array<char, 1024> text;
    std::array<std::uint64_t, 2> ends{};
    std::size_t field = 0;
    for (long size = 0; (size = systemCall(SYS_read, maps, text.data(), text.size())) > 0;) {
        for (const char letter : std::span(text).first(size)) {
            if (letter == '\n') {
                visit(Range{ends[0], ends[1]});
                ends = {};
                field = 0;
            } else if (letter == '-' || letter == ' ') {
                ++field;
            } else if (field < ends.size()) {
                ends[field] = ends[field] * 16 + (letter <= '9' ? letter - '0' : letter - 'a' + 10);
            }
        }
    }
}

// As mlockall does, it fails for the limit alone, and not for pages that cannot be had.
long lockEachMapping(long maps, bool onFault) {
    long failure = 0;
    forEachMapping(maps, [&](Range memory) {
        const bool isKernels = static_cast<std::int64_t>(memory.start) < 0;
        if (failure != 0 || isKernels || isWindow(memory)) return;
        const long result = systemCall(SYS_mlock2, memory.start, memory.size(), MLOCK_ONFAULT);
        // Another thread may have unmapped it, and one without access is locked all the same.
        if (result != 0 && isReadable(memory.start)) failure = result;
        if (result == 0 && !onFault) systemCall(SYS_mlock, memory.start, memory.size());
    });
    return failure;
}

}  // namespace

void setAddressLimit(Process& process, AddressLimit which) {
    if (!process.addressLimit) return;
    const Locked locked(process.mutex);
    rlimit limit = *process.addressLimit;
    if (which != AddressLimit::programs) {
        limit.rlim_max = realLimit().rlim_max;
        const std::uint64_t spare = limit.rlim_max - std::min(limit.rlim_cur, limit.rlim_max);
        limit.rlim_cur += which == AddressLimit::lifted ? spare : std::min(spare, reservedBytes());
    }
    systemCall(SYS_setrlimit, RLIMIT_AS, &limit);
}

void interceptLimit(Thread& thread) {
    const auto [pid, resource, wantedAt, previousAt, fifth, sixth] = thread.arguments;
    if (static_cast<int>(resource) != RLIMIT_AS || pid != 0 || !reservesCounters()) return;
    rlimit wanted{};
    if (wantedAt != 0 && !copyFromProgram(wantedAt, wanted)) return;

    holdSignals(thread);
    Process& process = *thread.process;
    rlimit previous{};
    long result = 0;
    {
        const Locked locked(process.mutex);
        previous = process.addressLimit.value_or(realLimit());
        if (wantedAt != 0) result = changeLimit(process, previous, wanted);
    }
    setAddressLimit(process, AddressLimit::withAgents);
    completeCall(thread, reportingPrevious(result, previousAt, previous));
}

void interceptMlockall(Thread& thread) {
    const auto flags = static_cast<std::uint32_t>(thread.arguments[0]);
    const bool isValid = (flags & ~(MCL_CURRENT | MCL_FUTURE | MCL_ONFAULT)) == 0;
    if (!isValid || (flags & MCL_CURRENT) == 0 || !reservesCounters()) return;

    holdSignals(thread);
    const long maps = systemCall(SYS_open, "/proc/self/maps", O_RDONLY | O_CLOEXEC);
    if (maps < 0) completeCall(thread, makeHeldCall(thread));
    systemCall(SYS_munlockall);
    long result = lockEachMapping(maps, (flags & MCL_ONFAULT) != 0);
    systemCall(SYS_close, maps);
    if (result != 0) {
        systemCall(SYS_munlockall);
    } else if ((flags & MCL_FUTURE) != 0) {
        result = systemCall(SYS_mlockall, flags & ~MCL_CURRENT);
    }
    completeCall(thread, result);
}

}  // namespace pca::agent
