#include "collector/launch/run_destination.h"

#include <unistd.h>

#include <chrono>
#include <random>

#include "collector/launch/launch_identity.h"

namespace pca {
namespace {

std::uint64_t identityOfClock() {
    return std::hash<std::string>()(tryReadFile("/proc/sys/kernel/random/boot_id").value_or("") +
                                    tryReadFile("/proc/self/timens_offsets").value_or(""));
}

}  // namespace

RunDestination::RunDestination(const std::string& datafile) {
    file_.emplace(datafile);
    const StartingEnvironment environment(getpid());
    rank_ = rankOf(getpid(), environment);
    if (rank_ && rank_->size == 1) rank_.reset();
    if (rank_) {
        part_.emplace(datafile, static_cast<std::uint64_t>(rank_->world), rank_->rank, rank_->size);
    } else if (!environment["SLURM_JOB_ID"].empty() && isOnNetwork(datafile)) {
        // Jobs on other nodes may have been given the same datafile.
        std::random_device source;
        part_.emplace(datafile, std::uniform_int_distribution<std::uint64_t>()(source), 0, 1);
    }
    if (part_) file_.emplace(part_->path());
}

RunDestination::~RunDestination() {
    if (part_ && !begun_) part_->discard();
}

std::optional<PartStart> RunDestination::begin(const RunClock& clock) {
    begun_ = true;
    if (!part_) return std::nullopt;
    const std::chrono::nanoseconds calendar = std::chrono::system_clock::now().time_since_epoch();
    return PartStart{.rank = rank_ ? rank_->rank : 0,
                     .size = rank_ ? rank_->size : 1,
                     .clock = identityOfClock(),
                     .monotonicTime = clock.origin(),
                     .calendarTime = calendar.count() - clock.exactlyNow()};
}

bool RunDestination::finish() const {
    return !part_ || part_->finish();
}

}  // namespace pca
