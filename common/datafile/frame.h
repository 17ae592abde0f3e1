// The envelope of a datafile: its header, and the frames that carry archives. See docs/datafile.md.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "common/datafile/frame_kinds.h"

namespace pca {

inline constexpr std::uint32_t formatVersion = 1;
inline constexpr std::size_t fileHeaderSize = 16;

// File headers and frames begin with the same bytes, so that one search finds either.
inline constexpr std::string_view syncPrefix = "\x89PC";

// What a reader will allocate for one frame. Only a source text comes anywhere near it.
inline constexpr std::uint32_t largestArchive = 64 << 20;

struct FrameHeader {
    std::uint32_t sync = 0;
    FrameKind kind{};
    std::uint16_t version = 0;
    std::uint64_t owner = 0;
    std::uint32_t payloadLength = 0;
    std::uint32_t archiveLength = 0;
    std::uint32_t payloadChecksum = 0;
    std::uint32_t headerChecksum = 0;
};
static_assert(sizeof(FrameHeader) == 32);

// A frame ends with its header's checksum again. That shows a cut frame without reading its
// payload, even where later frames have filled the space that it claims.
inline constexpr std::size_t trailerSize = sizeof(FrameHeader::headerChecksum);

constexpr std::uint64_t frameSize(const FrameHeader& header) {
    return sizeof header + header.payloadLength + trailerSize;
}

std::uint32_t checksum(std::string_view bytes);

std::string makeFileHeader(std::uint32_t version = formatVersion);
// Throws Error if the archive is larger than `largestArchive`.
std::string makeFrame(FrameKind kind, std::uint16_t version, std::uint64_t owner,
                      std::string_view archive);

// These look at the start of `bytes`, and find nothing unless the checksums agree.
std::optional<std::uint32_t> parseFileVersion(std::string_view bytes);
std::optional<FrameHeader> parseFrameHeader(std::string_view bytes);
bool isTrailerOf(const FrameHeader& header, std::string_view bytes);
std::optional<std::string> unpackArchive(const FrameHeader& header, std::string_view payload);

}  // namespace pca
