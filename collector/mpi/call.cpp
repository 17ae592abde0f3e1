#include "collector/mpi/call.h"

#include <sys/syscall.h>

#include <cstddef>
#include <tuple>

#include "collector/include/pca.h"

namespace pca::mpi {

agent::MpiState* relay(const agent::RecordHeader& record, const agent::MpiCaller* caller) {
    register const agent::MpiCaller* fourth asm("r10") = caller;
    std::uint64_t result = SYS_getpid;
    // The instruction before it leaves room for the agent's jump.
    asm volatile("mov %1, %%eax; syscall"
                 : "=a"(result)
                 : "i"(SYS_getpid), "D"(PCA_SIGNATURE), "S"(agent::relayMpiRecord), "d"(&record),
                   "r"(fourth)
                 : "rcx", "r11", "memory");
    constexpr std::uint64_t highestPid = 1 << 22;
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    return result > highestPid ? reinterpret_cast<agent::MpiState*>(result) : nullptr;
}

Report::Report(std::uint16_t function, agent::Ticks start)
    : record_{{}, start, 0, 0, 0, {}, function, 0, 0} {}

void Report::addBytes(std::uint64_t sent, std::uint64_t received) {
    record_.bytesSent += sent;
    record_.bytesReceived += received;
}

void Report::addStep(const MpiStep& step) {
    if (record_.steps == steps_.size()) {
        record_.header = {agent::RecordKind::mpiSteps, agent::mostMpiWords};
        relay(record_.header);
        record_.steps = 0;
    }
    steps_[record_.steps++] = step;
}

void Report::send(const agent::MpiCaller& caller) {
    static_assert(offsetof(Report, steps_) == sizeof record_);
    record_.end = agent::readTicks();
    record_.header = {agent::RecordKind::mpiCall, agent::wordsBeforeFrames(record_)};
    relay(record_.header, &caller);
}

// With a count of 0 the type need not be valid.
std::uint64_t Call::bytesOf(std::int64_t count, MPI_Datatype type) {
    MPI_Count size = 0;
    if (count > 0) PCA_REAL(Type_size_x)(type, &size);
    return count * size;
}

bool Call::make() {
    void* const next = entry_.next.load(std::memory_order_relaxed);
    result_ = std::apply(
        [next](auto... words) {
            return reinterpret_cast<std::uint64_t (*)(decltype(words)...)>(next)(words...);
        },
        frame_.arguments);
    return static_cast<int>(result_) == MPI_SUCCESS;
}

}  // namespace pca::mpi
