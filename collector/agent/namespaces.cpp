#include "collector/agent/namespaces.h"

#include "collector/agent/call_record.h"
#include "collector/agent/calls.h"
#include "collector/agent/channel.h"

namespace pca::agent {

void locate(Thread& thread) {
    const auto ownId = static_cast<std::int32_t>(systemCall(SYS_gettid));
    if (!thread.foreign) {
        thread.tid = ownId;
        return;
    }
    Slot* slot = slotOf(thread);
    if (slot == nullptr) return;
    const volatile std::uint64_t mark = readTicks();
    slot->mail.locate = {addressOf(const_cast<const std::uint64_t*>(&mark)), mark,
                         thread.clockOffset, ownId};
    if (ask(thread, Request::locate) && slot->mail.reply != 0) {
        thread.tid = static_cast<std::int32_t>(slot->mail.reply);
        thread.clockOffset = load<std::int64_t>(addressOf(slot->parcel.data()));
    } else {
        thread.slot = nullptr;
    }
}

void interceptNamespaceChange(Thread& thread) {
    // setns may leave the kind of namespace to its descriptor.
    const std::uint64_t kinds = thread.arguments[thread.service == SYS_unshare ? 0 : 1];
    if ((kinds & foreignNamespaces) == 0 && (kinds != 0 || thread.service == SYS_unshare)) return;
    holdSignals(thread);
    const long result = makeHeldCall(thread);
    thread.foreign |= result == 0;
    if (result == 0) locate(thread);
    completeCall(thread, result);
}

}  // namespace pca::agent
