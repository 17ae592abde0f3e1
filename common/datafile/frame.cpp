#include "common/datafile/frame.h"

#include <fmt/core.h>
#include <zlib.h>
#include <zstd.h>

#include <bit>
#include <cstddef>
#include <cstring>

#include "common/base/check.h"
#include "common/base/error.h"
#include "common/base/release_with.h"

namespace pca {
namespace {

static_assert(std::endian::native == std::endian::little);

// As in PNG, the bytes that a transfer in text mode would spoil.
constexpr std::string_view magic = "\x89PCA\r\n\x1a\n";
constexpr std::uint32_t frameSync = 0x46435089;  // "\x89PCF"
constexpr int compressionLevel = 3;

template <class Plain>
std::string_view bytesOf(const Plain& value) {
    return {reinterpret_cast<const char*>(&value), sizeof value};
}

std::uint32_t checksumOf(const FrameHeader& header) {
    return checksum(bytesOf(header).substr(0, offsetof(FrameHeader, headerChecksum)));
}

std::string compress(std::string_view archive) {
    std::string payload(ZSTD_compressBound(archive.size()), '\0');
    const std::size_t length = ZSTD_compress(payload.data(), payload.size(), archive.data(),
                                             archive.size(), compressionLevel);
    check(ZSTD_isError(length) == 0, "zstd can compress into a buffer of its own bound");
    payload.resize(length);
    return payload;
}

}  // namespace

std::uint32_t checksum(std::string_view bytes) {
    return crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

std::string makeFileHeader(std::uint32_t version) {
    std::string header(magic);
    header += bytesOf(version);
    header += bytesOf(checksum(header));
    return header;
}

std::string makeFrame(FrameKind kind, std::uint16_t version, std::uint64_t owner,
                      std::string_view archive) {
    if (archive.size() > largestArchive) {
        throw Error(fmt::format("a record of {} bytes is too large for a frame", archive.size()));
    }
    const std::string payload = compress(archive);
    FrameHeader header{.sync = frameSync,
                       .kind = kind,
                       .version = version,
                       .owner = owner,
                       .payloadLength = static_cast<std::uint32_t>(payload.size()),
                       .archiveLength = static_cast<std::uint32_t>(archive.size()),
                       .payloadChecksum = checksum(payload)};
    header.headerChecksum = checksumOf(header);

    std::string frame;
    frame.reserve(frameSize(header));
    frame.append(bytesOf(header)).append(payload).append(bytesOf(header.headerChecksum));
    return frame;
}

std::optional<std::uint32_t> parseFileVersion(std::string_view bytes) {
    if (bytes.size() < fileHeaderSize || !bytes.starts_with(magic)) return std::nullopt;
    std::uint32_t version = 0;
    std::memcpy(&version, &bytes[magic.size()], sizeof version);
    if (!bytes.starts_with(makeFileHeader(version))) return std::nullopt;
    return version;
}

std::optional<FrameHeader> parseFrameHeader(std::string_view bytes) {
    FrameHeader header;
    if (bytes.size() < sizeof header) return std::nullopt;
    std::memcpy(&header, bytes.data(), sizeof header);
    if (header.sync != frameSync || header.headerChecksum != checksumOf(header) ||
        header.archiveLength > largestArchive ||
        header.payloadLength > ZSTD_COMPRESSBOUND(largestArchive)) {
        return std::nullopt;
    }
    return header;
}

bool isTrailerOf(const FrameHeader& header, std::string_view bytes) {
    return bytes.starts_with(bytesOf(header.headerChecksum));
}

std::optional<std::string> unpackArchive(const FrameHeader& header, std::string_view payload) {
    if (payload.size() != header.payloadLength || checksum(payload) != header.payloadChecksum ||
        ZSTD_getFrameContentSize(payload.data(), payload.size()) != header.archiveLength) {
        return std::nullopt;
    }
    // Making a context costs more than unpacking a small frame.
    thread_local const Owned<ZSTD_DCtx, ZSTD_freeDCtx> context(ZSTD_createDCtx());
    std::string archive(header.archiveLength, '\0');
    const std::size_t length = ZSTD_decompressDCtx(context.get(), archive.data(), archive.size(),
                                                   payload.data(), payload.size());
    if (length != archive.size()) return std::nullopt;
    return archive;
}

}  // namespace pca
