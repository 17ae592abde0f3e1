#include "collector/record/mailbox.h"

#include <linux/limits.h>

#include <cstring>

namespace pca {
namespace {

using agent::Request;

std::string textAt(const agent::Slot& slot, std::size_t start) {
    return {&slot.parcel[start], strnlen(&slot.parcel[start], PATH_MAX)};
}

}  // namespace

bool concernsOnlyItself(const Thread& thread) {
    const Request request = thread.slot->request;
    return request == Request::none || request == Request::taken || request == Request::exitThread;
}

std::optional<Letter> takeLetter(const std::shared_ptr<Thread>& thread, Request request,
                                 Census& census) {
    if (request == Request::none || thread->awaitsReply) return std::nullopt;
    agent::Slot& slot = *thread->slot;
    Letter letter{thread, thread->info.tid, request, slot.mail};
    if (letter.mail.request != request || letter.mail.sender != letter.tid) {
        // One that outlives the run may never have been identified.
        if (!thread->ended) census.noteScribble(*thread);
        return std::nullopt;
    }
    thread->awaitsReply = true;
    slot.mail.request = Request::none;
    slot.request = Request::taken;
    if (request == Request::exec || request == Request::event || request == Request::rename) {
        letter.text = textAt(slot, 0);
    }
    if (request == Request::rename) letter.newPath = textAt(slot, letter.text.size() + 1);
    return letter;
}

void putReply(Thread& thread, std::uint64_t value, std::string_view parcel) {
    agent::Slot& slot = *thread.slot;
    parcel.copy(slot.parcel.data(), slot.parcel.size());
    slot.mail.reply = value;
    slot.request = Request::none;
    thread.awaitsReply = false;
    wakeWaiters(&slot.request);
}

}  // namespace pca
