// Shows agents that somebody is listening, for as long as this lives. If the collector is killed,
// the kernel takes the sign down: it is a robust futex. The thread's list of those is replaced with
// one in private memory, since a pthread mutex would keep its links where the program can write.
#pragma once

#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "collector/record/area.h"

namespace pca {

class Presence {
public:
    explicit Presence(Area& area) : area_(area) {
        const auto& word = area.header().supervisor;
        syscall(SYS_get_robust_list, 0, &previous_, &previousSize_);
        list_.list.next = &entry_;
        list_.futex_offset = static_cast<long>(agent::addressOf(&word) - agent::addressOf(&entry_));
        entry_.next = &list_.list;
        syscall(SYS_set_robust_list, &list_, sizeof list_);
        area_.showSupervisor(gettid());
    }
    Presence(const Presence&) = delete;
    Presence& operator=(const Presence&) = delete;
    ~Presence() {
        area_.dismissAgents();
        syscall(SYS_set_robust_list, previous_, sizeof list_);
    }

private:
    Area& area_;
    robust_list_head list_{};
    robust_list entry_{};
    robust_list_head* previous_ = nullptr;
    std::size_t previousSize_ = 0;
};

}  // namespace pca
