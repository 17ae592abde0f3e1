#include "common/datafile/file_window.h"

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "common/base/error.h"
#include "common/datafile/frame.h"

namespace pca {
namespace {

constexpr std::size_t blockSize = 8192;

}  // namespace

std::string readAt(const Descriptor& file, std::uint64_t offset, std::size_t length) {
    std::string bytes(length, '\0');
    std::size_t filled = 0;
    while (filled < length) {
        const ssize_t count = TEMP_FAILURE_RETRY(pread(file.get(), &bytes[filled], length - filled,
                                                       static_cast<off_t>(offset + filled)));
        if (count < 0) throw Error(std::generic_category().message(errno));
        if (count == 0) break;
        filled += count;
    }
    bytes.resize(filled);
    return bytes;
}

FileWindow::FileWindow(const Descriptor& file) : file_(file) {
    struct stat status {};
    if (fstat(file.get(), &status) != 0) throwSystemError("examining it");
    if (S_ISDIR(status.st_mode)) throw Error("it is a directory, not a datafile");
    if (!S_ISREG(status.st_mode)) throw Error("it is a pipe or a device, not a datafile");
    size_ = status.st_size;
}

std::string_view FileWindow::from(std::uint64_t offset, std::size_t least) {
    if (offset >= size_) return {};
    if (offset < blockOffset_ || std::min(offset + least, size_) > blockOffset_ + block_.size()) {
        block_ = readAt(file_, offset, std::min(std::max(least, blockSize), size_ - offset));
        blockOffset_ = offset;
    }
    return std::string_view(block_).substr(offset - blockOffset_);
}

std::uint64_t FileWindow::findSync(std::uint64_t offset, std::uint64_t limit) {
    while (offset < limit) {
        const std::string_view bytes = from(offset, syncPrefix.size());
        if (bytes.size() < syncPrefix.size()) break;
        const std::size_t found = bytes.find(syncPrefix);
        if (found != std::string_view::npos) return offset + found;
        offset += bytes.size() - (syncPrefix.size() - 1);
    }
    return limit;
}

bool FileWindow::beginsAsDatafile() {
    const std::string header = makeFileHeader();
    // A writer that finds a cut header adds a whole one, which may be cut in its turn.
    for (std::uint64_t offset = 0; offset < size_;) {
        const std::string_view bytes = from(offset, sizeof(FrameHeader));
        if (const auto version = parseFileVersion(bytes)) {
            if (*version <= formatVersion) return true;
            throw Error(fmt::format(
                "its format is version {}, and this PCA knows up to version {}; use a later PCA",
                *version, formatVersion));
        }
        if (parseFrameHeader(bytes)) return true;
        const auto matching = std::ranges::mismatch(header, bytes).in1 - header.begin();
        // A spoilt header need not cost the frames behind it.
        if (matching == 0) return parseFrameHeader(from(fileHeaderSize, blockSize)).has_value();
        offset += matching;
    }
    return true;
}

}  // namespace pca
