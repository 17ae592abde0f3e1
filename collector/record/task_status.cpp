#include "collector/record/task_status.h"

#include <fmt/core.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>

#include "common/base/descriptor.h"

namespace pca {
namespace {

std::optional<std::string> readTaskFile(pid_t tid, const char* name) {
    return tryReadFile(fmt::format("/proc/{0}/task/{0}/{1}", tid, name));
}

struct NameAndState {
    std::string name;
    char state;

    bool ended() const { return state == 'Z' || state == 'X'; }
};

// "tid (name) state ...", where the name may hold anything.
std::optional<NameAndState> readStat(pid_t tid) {
    const auto stat = readTaskFile(tid, "stat");
    if (!stat) return std::nullopt;
    const std::size_t open = stat->find('(');
    const std::size_t close = stat->rfind(") ");
    if (open == std::string::npos || close == std::string::npos) return std::nullopt;
    return NameAndState{stat->substr(open + 1, close - open - 1), (*stat)[close + 2]};
}

}  // namespace

std::optional<TaskStatus> readTaskStatus(pid_t tid) {
    auto stat = readStat(tid);
    if (!stat || stat->ended()) return std::nullopt;
    const auto clocks = readTaskFile(tid, "schedstat");
    if (!clocks) return std::nullopt;
    char* rest = nullptr;
    const std::uint64_t cpu = std::strtoull(clocks->c_str(), &rest, 10);
    const std::uint64_t waiting = std::strtoull(rest, nullptr, 10);
    return TaskStatus{std::move(stat->name), stat->state == 'R', cpu / 1000, waiting / 1000};
}

bool hasEnded(pid_t tid) {
    const auto stat = readStat(tid);
    return stat ? stat->ended() : syscall(SYS_tkill, tid, 0) != 0 && errno == ESRCH;
}

}  // namespace pca
