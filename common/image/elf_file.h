// An x86-64 ELF file, held open: the program may be rebuilt or deleted while we still need it.
#pragma once

#include <elf.h>
#include <sys/stat.h>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/base/descriptor.h"
#include "common/image/mapped_file.h"

namespace pca {

// Immutable once built, so threads may share one.
class ElfFile {
public:
    // Throws Error if it is no 64-bit x86 ELF file. `path` is what to call it, and where to look
    // for its debug file: "[vdso]" for the copy of that in a memfd.
    ElfFile(Descriptor file, std::string path);

    const std::string& path() const;
    const Descriptor& descriptor() const;
    const std::string& buildId() const;  // hexadecimal; empty if it has none

    const Elf64_Ehdr& header() const;
    const std::vector<Elf64_Phdr>& segments() const;
    const std::vector<Elf64_Shdr>& sections() const;
    std::optional<Elf64_Shdr> section(std::string_view name) const;

    // A view of the mapped file; empty if the range is not all inside it.
    std::span<const std::uint8_t> bytes(std::uint64_t offset, std::uint64_t size) const;
    // As they are in the file, compressed or not; empty for a section that takes no room there.
    std::span<const std::uint8_t> bytes(const Elf64_Shdr& section) const;
    // The text at `offset` in a section of strings; empty if it is not all inside that.
    std::string_view text(const Elf64_Shdr& strings, std::uint64_t offset) const;

    // A copy of `count` entries; empty if they are not all inside the file.
    template <class Entry>
    std::vector<Entry> table(std::uint64_t offset, std::uint64_t count) const {
        if (count > mapping_.bytes().size() / sizeof(Entry)) return {};
        const std::span<const std::uint8_t> source = bytes(offset, count * sizeof(Entry));
        std::vector<Entry> entries(source.size() / sizeof(Entry));
        std::copy(source.begin(), source.end(), reinterpret_cast<std::uint8_t*>(entries.data()));
        return entries;
    }
    template <class Entry>
    std::vector<Entry> table(const Elf64_Shdr& section) const {
        return table<Entry>(section.sh_offset, bytes(section).size() / sizeof(Entry));
    }

    const struct stat& status() const;  // when it was opened

    // Whether it was since overwritten in place. What bytes() gave is then not to be trusted.
    bool changed() const;

    // Takes what has been read out of this process's memory. Views stay valid.
    void releasePages() const;

private:
    void readHeaders();
    std::string readBuildId() const;

    Descriptor file_;
    std::string path_;
    struct stat status_;
    MappedFile mapping_;
    Elf64_Ehdr header_{};
    std::vector<Elf64_Phdr> segments_;
    std::vector<Elf64_Shdr> sections_;
    Elf64_Shdr sectionNames_{};
    std::string buildId_;
};

}  // namespace pca
