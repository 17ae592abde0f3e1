// The supervisor's end of a thread's mailbox. All of it is for a thread that has a slot.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "collector/record/census.h"

namespace pca {

// A request, copied out of a mailbox.
struct Letter {
    std::shared_ptr<Thread> sender;
    pid_t tid = 0;
    agent::Request request{};
    agent::Mail mail{};
    std::string text{};  // an exec's path, an event's name, or a renamed file's old path
    std::string newPath{};
};

// Whether what it has rung for can be done without reading the other threads' rings.
bool concernsOnlyItself(const Thread& thread);

// `request` is what the mailbox showed before the thread's ring was read. Empty if it asks for
// nothing new, or was scribbled on: a letter makes the supervisor trace and write to its sender.
std::optional<Letter> takeLetter(const std::shared_ptr<Thread>& thread, agent::Request request,
                                 Census& census);

void putReply(Thread& thread, std::uint64_t value, std::string_view parcel);

}  // namespace pca
