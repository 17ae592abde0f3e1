#include "analyzer/import/tar_archive.h"

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <limits>
#include <optional>

namespace pca {
namespace {

constexpr std::uint64_t blockSize = 512;

std::optional<std::uint64_t> numberAt(std::string_view text, int base) {
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
    std::uint64_t number = 0;
    if (std::from_chars(text.begin(), text.end(), number, base).ec != std::errc()) return {};
    return number;
}

// Octal, or for 8 GiB and more, binary after a byte 0x80.
std::optional<std::uint64_t> sizeIn(std::string_view header) {
    const std::string_view field = header.substr(124, 12);
    if (field.front() != '\x80') return numberAt(field, 8);
    std::uint64_t size = 0;
    for (const char byte : field.substr(4)) size = size << 8U | static_cast<std::uint8_t>(byte);
    return size;
}

[[noreturn]] void throwCut(const std::vector<TarArchive::Member>& members) {
    throw Error(fmt::format("it is cut short{}; copy it again, or wait until it is written",
                            members.empty() ? "" : ", in or after " + members.back().name));
}

}  // namespace

TarArchive::TarArchive(const std::string& path, Allowance& allowance)
    : file_(gzopen(path.c_str(), "rbe")) {
    if (!file_) throwSystemError("opening it");
    const bool isPlain = gzdirect(file_.get()) != 0;
    const std::uint64_t fileSize = std::filesystem::file_size(path);
    std::optional<std::uint64_t> nextSize;  // from a pax header
    for (std::uint64_t offset = 0;;) {
        const std::string header = readAt(offset, blockSize);
        const bool isHeader = header.size() > 262 && header.compare(257, 5, "ustar") == 0;
        if (offset == 0 && !isHeader) {
            if (gzeof(file_.get()) != 0 && !isPlain && header.empty()) throwCut(members_);
            throw Error("it is neither a Cube 4 profile, which is a tar file, nor an OTF2 trace");
        }
        if (header.size() < blockSize) throwCut(members_);
        offset += blockSize;
        if (header.find_first_not_of('\0') == std::string::npos) {
            // Only at its end does gzip check what it has unpacked.
            for (; !isPlain && !readAt(offset, blockSize).empty(); offset += blockSize)
                allowance.pass(blockSize);
            int state = Z_OK;
            gzerror(file_.get(), &state);
            if (state != Z_OK) throwCut(members_);
            return;
        }
        const std::optional<std::uint64_t> size = nextSize ? nextSize : sizeIn(header);
        if (!isHeader || !size)
            throw Error(fmt::format("its tar header at byte {} is damaged", offset - blockSize));
        const std::string name = header.substr(0, std::min<std::size_t>(header.find('\0'), 100));
        const Member member{name.substr(name.rfind('/') + 1), offset, *size};
        if (isPlain && *size > fileSize) throwCut({member});
        allowance.hold(*size);
        allowance.pass(blockSize + *size);
        nextSize.reset();
        if (const char type = header[156]; type == 'x') {
            const std::string records = readAt(offset, std::min(*size, blockSize));
            if (const std::size_t at = records.find(" size="); at != std::string::npos)
                nextSize = numberAt(std::string_view(records).substr(at + 6), 10);
        } else if (type == '0' || type == '\0') {
            members_.push_back(member);
        }
        offset += (*size + blockSize - 1) / blockSize * blockSize;
    }
}

std::string TarArchive::readAt(std::uint64_t offset, std::uint64_t size) {
    std::string bytes(size, '\0');
    const bool isThere = gzseek(file_.get(), static_cast<z_off_t>(offset), SEEK_SET) >= 0;
    bytes.resize(isThere ? gzfread(bytes.data(), 1, size, file_.get()) : 0);
    int state = Z_OK;
    gzerror(file_.get(), &state);
    if (state == Z_ERRNO) throwSystemError("reading it");
    if (state != Z_OK && state != Z_BUF_ERROR) throw Error("its gzip compression is damaged");
    return bytes;
}

std::string TarArchive::read(const Member& member) {
    std::string bytes = readAt(member.offset, member.size);
    if (bytes.size() < member.size) throwCut({member});
    return bytes;
}

std::string inflated(std::string_view packed, std::uint64_t size) {
    if (std::max<std::uint64_t>(packed.size(), size) > std::numeric_limits<uInt>::max())
        throw Error("it has a compressed piece of more than 4 GiB");
    std::string bytes(size, '\0');
    z_stream stream{};
    stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(packed.data()));
    stream.avail_in = packed.size();
    stream.next_out = reinterpret_cast<Bytef*>(bytes.data());
    stream.avail_out = size;
    constexpr int eitherHeader = 32;
    if (inflateInit2(&stream, MAX_WBITS + eitherHeader) != Z_OK) throw std::bad_alloc();
    const int state = inflate(&stream, Z_FINISH);
    inflateEnd(&stream);
    if (state != Z_STREAM_END || stream.avail_out != 0)
        throw Error("its compressed data is damaged, or not of the size that it should have");
    return bytes;
}

}  // namespace pca
