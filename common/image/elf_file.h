// An x86-64 ELF file, held open: the program may be rebuilt or deleted while we still need it.
#pragma once

#include <elf.h>

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/base/descriptor.h"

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
};

}  // namespace pca
