#include "collector/agent/descriptors.h"

#include <fcntl.h>
#include <linux/limits.h>
#include <sys/socket.h>
#include <sys/stat.h>

#include <algorithm>
#include <string_view>

#include "collector/agent/call_record.h"
#include "collector/agent/calls.h"
#include "collector/agent/channel.h"
#include "collector/agent/steering.h"
#include "collector/agent/tally.h"

namespace pca::agent {
namespace {

// How often descriptors have changed: some of them, by their numbers, and all.
std::array<std::atomic<std::uint32_t>, descriptorsRecalled> changes;
std::atomic<std::uint32_t> changesOfAll;

// Never 0, and the lowest bit is left free.
std::uint64_t stampOf(std::uint32_t descriptor) {
    const std::uint32_t version = changes[descriptor % descriptorsRecalled] + changesOfAll;
    return std::uint64_t{descriptor} << 32 | version << 2 | 2;
}

// Returns the bytes that it took.
std::size_t readPath(std::uint32_t descriptor, char* path) {
    constexpr std::string_view directory = "/proc/thread-self/fd/";
    std::array<char, 32> link{};
    char* start = &link.back();
    do *--start = static_cast<char>('0' + descriptor % 10);
    while ((descriptor /= 10) != 0);
    start -= directory.size();
    __builtin_memcpy(start, directory.data(), directory.size());

    const long length = std::max(systemCall(SYS_readlink, start, path, PATH_MAX), 0L);
    path[length] = 0;
    return length + 1;
}

std::size_t readSocketNames(std::uint32_t descriptor, FileRecord& record, SocketName* names) {
    socklen_t length = sizeof record.socketType;
    systemCall(SYS_getsockopt, descriptor, SOL_SOCKET, SO_TYPE, &record.socketType, &length);
    for (const int service : {SYS_getsockname, SYS_getpeername}) {
        length = sizeof names->bytes;
        const bool found = systemCall(service, descriptor, names->bytes.data(), &length) == 0;
        names++->length = found ? length : 0;
    }
    return 2 * sizeof *names;
}

// A file's handle has the generation of its inode.
std::uint64_t incarnationOf(std::uint32_t descriptor) {
    struct {
        std::uint32_t size = MAX_HANDLE_SZ;
        std::int32_t type = 0;
        std::array<std::uint64_t, MAX_HANDLE_SZ / 8> words{};
    } handle;
    int mount = 0;
    systemCall(SYS_name_to_handle_at, descriptor, "", &handle, &mount, AT_EMPTY_PATH);
    std::uint64_t hash = 0;
    for (const std::uint64_t word : handle.words) hash = hash * 0x9e3779b97f4a7c15 + word;
    return hash;
}

// Returns its mode.
std::uint32_t writeFileRecord(Thread& thread, std::uint32_t descriptor, std::uint16_t place) {
    auto* record = reinterpret_cast<FileRecord*>(reserveRecord(thread));
    if (record == nullptr) return 0;
    struct stat status {};
    const bool open = systemCall(SYS_fstat, descriptor, &status) == 0;
    // Those without an inode of their own, such as an eventfd, have no type.
    const std::uint32_t mode = open ? status.st_mode | S_IRUSR : 0;
    *record = {.header = {RecordKind::file, 0},
               .device = status.st_dev,
               .inode = status.st_ino,
               .incarnation = S_ISREG(mode) ? incarnationOf(descriptor) : 0,
               .descriptor = static_cast<std::int32_t>(descriptor),
               .mode = mode,
               .socketType = 0,
               .place = place,
               .unlinked = status.st_nlink == 0};
    const std::uint64_t rest = addressOf(record + 1);
    const std::size_t bytes = S_ISSOCK(mode)
                                  ? readSocketNames(descriptor, *record, at<SocketName>(rest))
                                  : readPath(descriptor, at<char>(rest));
    record->header.words = wordsOf<FileRecord> + (bytes + 7) / 8;
    publishRecord(*thread.slot, record->header.words);
    // In a root without /proc the path is empty, and the supervisor reads it while it is open.
    if (open && bytes == 1) withoutTrace(thread, [&] { ask(thread, Request::catchUp); });
    return mode;
}

}  // namespace

bool describeDescriptor(Thread& thread, std::uint32_t descriptor, std::uint16_t place) {
    constexpr std::uint64_t seekableBit = 1;
    std::uint64_t& known = recallOf(thread).descriptors[place];
    const std::uint64_t stamp = stampOf(descriptor);
    if ((known & ~seekableBit) == stamp) return (known & seekableBit) != 0;

    known = 0;
    inOrder();
    const std::uint32_t mode = writeFileRecord(thread, descriptor, place);
    const bool seekable = S_ISREG(mode) || S_ISBLK(mode);
    inOrder();
    // No call is watched that opens one.
    if (mode != 0) known = stamp | (seekable ? seekableBit : 0);
    return seekable;
}

void forgetChangedDescriptors(const Thread& thread) {
    switch (thread.service) {
        case SYS_close:
        case SYS_bind:
        case SYS_connect: ++changes[thread.arguments[0] % descriptorsRecalled]; return;
        case SYS_dup2:
        case SYS_dup3: ++changes[thread.arguments[1] % descriptorsRecalled]; return;
        case SYS_close_range: ++changesOfAll; return;
        default: return;
    }
}

void interceptRename(Thread& thread) {
    if (!areaHeader().tracing.io) return;
    holdSignals(thread);
    const long result = makeHeldCall(thread);
    if (Slot* slot = slotOf(thread); slot != nullptr && result == 0) {
        constexpr auto here = static_cast<std::uint64_t>(AT_FDCWD);
        const Arguments& given = thread.arguments;
        const auto [fromDirectory, from, toDirectory, to, flags, unused] =
            thread.service == SYS_rename ? Arguments{here, given[0], here, given[1]} : given;
        putInParcel(*slot, to, PATH_MAX, putInParcel(*slot, from, PATH_MAX));
        slot->mail.rename = {
            static_cast<std::int32_t>(fromDirectory), static_cast<std::int32_t>(toDirectory),
            thread.service == SYS_renameat2 ? static_cast<std::uint32_t>(flags) : 0};
        ask(thread, Request::rename);
    }
    completeCall(thread, result);
}

}  // namespace pca::agent
