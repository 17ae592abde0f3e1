#include "collector/record/fault_events.h"

#include <fmt/core.h>
#include <linux/perf_event.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <system_error>

#include "collector/agent/trace_records.h"
#include "common/base/error.h"

namespace pca {
namespace {

// Before that, the signal kills a thread that has it blocked.
void requireSafeSignals() {
    utsname system{};
    uname(&system);
    if (strverscmp(system.release, "5.18") < 0) {
        throw Error(
            fmt::format("addresses need Linux 5.18 or later, and this is {}", system.release));
    }
}

[[noreturn]] void throwDenial(int code) {
    const int paranoid =
        std::atoi(tryReadFile("/proc/sys/kernel/perf_event_paranoid").value_or("").c_str());
    throw Error(fmt::format(
        "perf events are denied ({}). For addresses, {}", std::generic_category().message(code),
        paranoid > 2 ? "have root run: sysctl kernel.perf_event_paranoid=2"
                     : "allow perf_event_open: in a container, with --cap-add PERFMON; elsewhere, "
                       "with sysctl kernel.perf_event_paranoid=2"));
}

// These two count a fault when it is done, as getrusage does. The signal of the event for all
// faults would break one off that has to wait.
Descriptor openEvent(pid_t pid, agent::FaultSignal kind) {
    perf_event_attr event{};
    event.type = PERF_TYPE_SOFTWARE;
    event.size = PERF_ATTR_SIZE_VER7;
    event.config = kind == agent::FaultSignal::major ? PERF_COUNT_SW_PAGE_FAULTS_MAJ
                                                     : PERF_COUNT_SW_PAGE_FAULTS_MIN;
    event.sample_period = 1;
    event.sample_type = PERF_SAMPLE_ADDR;
    event.disabled = event.exclude_kernel = event.exclude_hv = 1;
    event.inherit = event.inherit_thread = event.remove_on_exec = event.sigtrap = 1;
    event.sig_data = static_cast<std::uint64_t>(kind);
    Descriptor opened(
        static_cast<int>(syscall(SYS_perf_event_open, &event, pid, -1, -1, PERF_FLAG_FD_CLOEXEC)));
    if (!opened) throwDenial(errno);
    return opened;
}

}  // namespace

FaultEvents::FaultEvents(pid_t pid) {
    requireSafeSignals();
    events_ = {openEvent(pid, agent::FaultSignal::minor),
               openEvent(pid, agent::FaultSignal::major)};
}

void FaultEvents::setOn(bool on) const {
    for (const Descriptor& event : events_) {
        ioctl(event.get(), on ? PERF_EVENT_IOC_ENABLE : PERF_EVENT_IOC_DISABLE, 0);
    }
}

std::optional<std::string> whyNoFaultEvents() {
    try {
        // They are kept, since the kernel takes milliseconds over the first to open and the last to
        // close.
        static const FaultEvents own(0);
        return std::nullopt;
    } catch (const Error& error) {
        return error.what();
    }
}

}  // namespace pca
