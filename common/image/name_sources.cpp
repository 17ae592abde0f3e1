#include "common/image/name_sources.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <zlib.h>

#include <filesystem>
#include <vector>

#include "common/base/error.h"

namespace pca {
namespace {

namespace fs = std::filesystem;

bool hasContent(const ElfFile& file, std::string_view name) {
    const std::optional<Elf64_Shdr> section = file.section(name);
    return section && !file.bytes(*section).empty();
}

bool hasLines(const ElfFile& file) {
    return hasContent(file, ".debug_line") || hasContent(file, ".zdebug_line");
}

// In pieces, so that a huge file never counts against our memory.
std::uint32_t checksumOf(const ElfFile& file) {
    constexpr std::uint64_t piece = 8 << 20;
    const std::uint64_t size = file.status().st_size;
    std::uint32_t sum = 0;
    for (std::uint64_t offset = 0; offset < size; offset += piece) {
        const auto bytes = file.bytes(offset, std::min(piece, size - offset));
        sum = crc32_z(sum, bytes.data(), bytes.size());
        file.releasePages();
    }
    return sum;
}

std::shared_ptr<const ElfFile> tryOpenElf(const std::string& path) {
    Descriptor file = Descriptor::tryOpen(path, O_RDONLY | O_NONBLOCK | O_NOCTTY);
    if (!file) return nullptr;
    try {
        return std::make_shared<const ElfFile>(std::move(file), path);
    } catch (const Error&) {
        return nullptr;
    }
}

std::shared_ptr<const ElfFile> findByBuildId(const std::string& id, const std::string& directory) {
    if (id.size() <= 2) return nullptr;
    auto file = tryOpenElf(
        fmt::format("{}/.build-id/{}/{}.debug", directory, id.substr(0, 2), id.substr(2)));
    return file && file->buildId() == id ? file : nullptr;
}

// The section holds a file name and then that file's CRC. The places to look are gdb's.
std::shared_ptr<const ElfFile> findByLink(const ElfFile& image, const std::string& directory) {
    const std::optional<Elf64_Shdr> link = image.section(".gnu_debuglink");
    if (!link) return nullptr;
    const std::string_view name = image.text(*link, 0);
    const std::vector<std::uint32_t> words = image.table<std::uint32_t>(*link);
    if (name.empty() || words.empty()) return nullptr;

    const fs::path home = fs::path(image.path()).parent_path();
    for (const fs::path& place : {home, home / ".debug", directory / home.relative_path()}) {
        auto file = tryOpenElf(place / name);
        if (!file || (!hasLines(*file) && !hasContent(*file, ".symtab"))) continue;
        if (image.buildId().empty() ? checksumOf(*file) == words.back()
                                    : file->buildId() == image.buildId()) {
            return file;
        }
    }
    return nullptr;
}

// FNV-1a. Keys are stored, so this cannot be std::hash, and they need more bits than a CRC has.
std::uint64_t digest(std::string_view text) {
    std::uint64_t hash = 0xcbf29ce484222325;
    for (const unsigned char byte : text) hash = (hash ^ byte) * 0x100000001b3;
    return hash;
}

}  // namespace

NameSources findNameSources(const ElfFile& image, bool separateLines,
                            const std::string& debugDirectory) {
    if (hasLines(image)) return {nullptr, true};
    auto debugFile = findByBuildId(image.buildId(), debugDirectory);
    if (!debugFile) debugFile = findByLink(image, debugDirectory);
    return {debugFile, separateLines && debugFile && hasLines(*debugFile)};
}

ImageKey imageKey(const ElfFile& image, const NameSources& sources) {
    const auto symbolsIn = [](const ElfFile& file) {
        return file.section(".symtab").value_or(Elf64_Shdr{}).sh_size;
    };
    const std::string content =
        image.buildId().empty() ? std::to_string(checksumOf(image)) : image.buildId();
    return ImageKey{digest(
        fmt::format("{} {} {} {} {}", content, image.status().st_size, symbolsIn(image),
                    sources.debugFile ? symbolsIn(*sources.debugFile) : 0, sources.useLines))};
}

}  // namespace pca
