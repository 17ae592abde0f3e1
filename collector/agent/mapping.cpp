#include "collector/agent/mapping.h"

#include <algorithm>
#include <span>

#include "collector/agent/call_record.h"
#include "collector/agent/calls.h"
#include "collector/agent/channel.h"
#include "collector/agent/entry.h"
#include "collector/agent/faults.h"
#include "collector/agent/fine_timer.h"
#include "collector/agent/image_plan.h"
#include "collector/agent/images.h"
#include "collector/agent/retreat.h"

namespace pca::agent {
namespace {

// The bytes of a reply, of which the parcel holds only the start.
class PlanStream {
public:
    explicit PlanStream(Thread& thread)
        : thread_(thread), slot_(*thread.slot), left_(slot_.mail.reply) {}

    // An address of 0 skips the bytes.
    bool read(std::uint64_t address, std::uint64_t size) {
        if (size > left_) return false;
        const std::uint64_t count = std::min(size, slot_.parcel.size() - position_);
        if (address != 0)
            __builtin_memcpy(at<void>(address), slot_.parcel.data() + position_, count);
        position_ += count;
        if (count < size) {
            slot_.mail.mapping.address = address != 0 ? address + count : 0;
            slot_.mail.mapping.length = size - count;
            if (!ask(thread_, Request::morePlans) || slot_.mail.reply != left_ - size) return false;
            position_ = 0;
        }
        left_ -= size;
        return true;
    }

private:
    Thread& thread_;
    Slot& slot_;
    std::uint64_t left_;
    std::uint64_t position_ = 0;
};

// Within reach of a 32-bit jump, and below the image, where it is in the way of no heap. A library
// is among the kernel's usual choices already, and a hint would only leave holes there.
std::uint64_t mapNear(Range image, std::uint64_t size) {
    constexpr std::uint64_t reach = std::uint64_t{1} << 31;
    std::uint64_t hint = 0;
    for (std::uint64_t gap = 16 * pageSize; gap < reach; gap *= 2) {
        const std::uint64_t address = mapMemory(hint, size);
        if (address == 0) return 0;
        if (std::max(image.end, address + size) - std::min(image.start, address) < reach) {
            return address;
        }
        systemCall(SYS_munmap, address, size);
        hint = image.start > size + gap ? (image.start - size - gap) & -pageSize
                                        : (image.end + reach / 2 + gap) & -pageSize;
    }
    return 0;
}

bool protect(Range bytes, std::int64_t protection) {
    const Range pages = wholePages(bytes);
    return systemCall(SYS_mprotect, pages.start, pages.size(), protection) == 0;
}

void shiftAll(std::uint64_t base, std::uint64_t fixups, std::uint32_t count, std::uint64_t shift) {
    for (const Fixup fixup : std::span(at<Fixup>(fixups), count))
        addToDistance(base + fixup, shift);
}

// Where the system forbids new code, the first step fails and the image stays as it was.
bool patchImage(const ImagePlan& plan, const Image& image) {
    const std::uint64_t body = image.body.start;
    const std::uint64_t shift = body - image.code.start;
    at<PlanPrelude>(body)->agentEntry = addressOf(enterAgent);
    shiftAll(body, body + plan.fixupsAt(), plan.fixupCount, -shift);
    if (!protect(image.body, PROT_READ | PROT_EXEC) ||
        !protect(image.code, PROT_READ | PROT_WRITE)) {
        return false;
    }
    const std::uint32_t count = plan.patchCount - (image.copy.size() == 0 ? plan.doorCount : 0);
    for (const Patch& patch : std::span(at<Patch>(body + plan.patchesAt()), count)) {
        const std::uint64_t address = image.code.start + patch.offset;
        __builtin_memcpy(at<void>(address), patch.bytes.data(), patch.length);
        if (patch.length == jumpLength) addToDistance(address + 1, shift);
    }
    protect(image.code, plan.protection);
    return true;
}

bool rewriteImage(const RewritePlan& plan, Range body, std::int64_t protection, Image& image) {
    const std::uint64_t shift = body.start - image.code.start;
    const std::uint64_t text = body.start + plan.textAt();
    shiftAll(body.start, body.start + plan.copyFixupsAt(), plan.copyFixupCount, -shift);
    shiftAll(text, body.start + plan.textFixupsAt(), plan.textFixupCount, shift);
    if (!protect(body, PROT_READ | PROT_EXEC) || !protect(image.code, PROT_READ | PROT_WRITE))
        return false;
    __builtin_memcpy(at<void>(image.code.start + plan.textOffset), at<void>(text), plan.textBytes);
    protect(image.code, protection);

    image.rewriting = wholePages({body.start, text});
    image.copy = {body.start, body.start + plan.copyBytes};
    image.waypoints = {at<Waypoint>(body.start + plan.waypointsAt()), plan.waypointCount};
    unmapMemory({image.rewriting.end, wholePages(body).end});
    return true;
}

bool receiveRewriting(Thread& thread, PlanStream& stream, std::int64_t protection, Image& image) {
    RewritePlan plan;
    if (!stream.read(addressOf(&plan), sizeof plan)) return false;
    const std::uint64_t body = mapNear(image.span, plan.bodyBytes());
    const bool received = stream.read(body, plan.bodyBytes());
    if (!received || body == 0 ||
        !rewriteImage(plan, {body, body + plan.bodyBytes()}, protection, image)) {
        writeRecord(thread, RecordKind::notRewritten, BareRecord{});
    }
    return received;
}

bool receiveBodies(Thread& thread, PlanStream& stream, const ImagePlan& plan) {
    Image image{};
    image.span = plan.image.shifted(plan.bias);
    image.code = plan.code.shifted(plan.bias);
    if (plan.rewritten != 0 && !receiveRewriting(thread, stream, plan.protection, image))
        return false;

    const std::uint64_t size = plan.bodyBytes();
    const std::uint64_t body = size == 0 ? 0 : mapNear(image.span, size);
    const bool received = stream.read(body, size);
    bool patched = plan.stubCount == 0;
    if (received && body != 0) {
        image.body = {body, body + size};
        image.stubs = {body + plan.stubsAt(), body + plan.indexAt()};
        patched = patched || patchImage(plan, image);
    }
    if (!patched) writeRecord(thread, RecordKind::notPatched, BareRecord{});
    if (!patched || plan.sitesLeft != 0) noteUnpatchedCode();
    if (plan.index != 0 || image.body.size() != 0) {
        const std::uint64_t index = plan.index != 0 ? plan.index + plan.bias : image.stubs.end;
        image.frames = {.memory = plan.frames.shifted(plan.bias),
                        .index = {at<FrameIndexEntry>(index), plan.indexCount},
                        .indexBase = plan.indexBase + plan.bias};
    }
    addImage(image);
    return received;
}

}  // namespace

bool receivePlans(Thread& thread) {
    PlanStream stream(thread);
    bool canStay = true;
    for (ImagePlan plan; stream.read(addressOf(&plan), sizeof plan);) {
        canStay = canStay && plan.setsGs == 0;
        if (!receiveBodies(thread, stream, plan)) break;
    }
    return canStay;
}

void interceptMmap(Thread& thread) {
    const auto [hint, length, protection, flags, descriptor, offset] = thread.arguments;
    if ((protection & PROT_EXEC) == 0 || (flags & (MAP_ANONYMOUS | MAP_SHARED)) != 0) {
        if ((protection & PROT_EXEC) != 0) noteUnpatchedCode();
        return interceptOtherMapping(thread);
    }

    holdSignals(thread);
    const long address = makeHeldCall(thread);
    tellOfMapping(thread, address);
    if (address >= 0 && slotOf(thread) != nullptr) {
        thread.slot->mail.mapping = {.address = static_cast<std::uint64_t>(address),
                                     .length = length,
                                     .offset = offset,
                                     .descriptor = static_cast<std::int32_t>(descriptor),
                                     .protection = static_cast<std::int32_t>(protection)};
        const std::uint64_t generation = imageGeneration();
        if (ask(thread, Request::mapImage) && !receivePlans(thread))
            retreatAfterCall(thread, address);
        if (imageGeneration() == generation) noteUnpatchedCode();
    }
    completeCall(thread, address);
}

void interceptOtherMapping(Thread& thread) {
    if (!isMappingWanted(thread)) return;
    holdSignals(thread);
    const long address = makeHeldCall(thread);
    tellOfMapping(thread, address);
    completeCall(thread, address);
}

void interceptMunmap(Thread& thread) {
    const std::uint64_t address = thread.arguments[0];
    const Range pages = wholePages({address, address + thread.arguments[1]});
    if (pages.start != address || !coversAnImage(pages)) return;

    // First, since another thread may map something there as soon as the call is made.
    holdSignals(thread);
    removeImages(pages);
    if (Slot* slot = slotOf(thread)) {
        slot->mail.mapping.address = pages.start;
        slot->mail.mapping.length = pages.size();
        ask(thread, Request::unmapImage);
    }
    completeCall(thread, makeHeldCall(thread));
}

}  // namespace pca::agent
