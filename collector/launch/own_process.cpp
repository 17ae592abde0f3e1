#include "collector/launch/own_process.h"

#include <fcntl.h>
#include <malloc.h>
#include <sched.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <vector>

#include "common/base/descriptor.h"

namespace pca {

void fillClosedStreams() {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; ++stream) {
        if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDWR | O_CLOEXEC);
    }
}

void giveShellsVariableTo(const std::string& program) {
    const char* const command = std::getenv("_");
    std::error_code ignored;
    if (command != nullptr && std::filesystem::equivalent(command, "/proc/self/exe", ignored)) {
        setenv("_", program.c_str(), 1);
    }
}

void dropInheritedDescriptors() {
    // MPICH's launcher kills every rank's collector as soon as it sees this one closed too early.
    const char* const toLauncher = std::getenv("PMI_FD");
    const Descriptor nothing = Descriptor::tryOpen("/dev/null", O_RDWR);
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator("/proc/self/fd", ignored)) {
        const int descriptor = std::stoi(entry.path().filename());
        if (toLauncher != nullptr && entry.path().filename() == toLauncher) continue;
        if (descriptor != STDERR_FILENO && fcntl(descriptor, F_GETFD) == 0) {
            dup2(nothing.get(), descriptor);
        }
    }
}

void keepFreedMemory() {
    mallopt(M_MMAP_THRESHOLD, 4 << 20);
    mallopt(M_TRIM_THRESHOLD, 16 << 20);
}

void raiseDescriptorLimit() {
    rlimit limit{};
    getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
}

void askForPromptWakeUps() {
    // The kernel's header for this clashes with the C library's.
    struct {
        std::uint32_t size, policy;
        std::uint64_t flags;
        std::int32_t nice;
        std::uint32_t priority;
        std::uint64_t turnNanoseconds, deadline, period;
    } attributes{};
    if (syscall(SYS_sched_getattr, 0, &attributes, sizeof attributes, 0) != 0) return;
    attributes.turnNanoseconds = 100'000;
    if (attributes.policy == SCHED_OTHER) syscall(SYS_sched_setattr, 0, &attributes, 0);
}

}  // namespace pca
