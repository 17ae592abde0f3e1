// Names from an image's symbols: for code that has no debug information, and for variables.
#pragma once

#include <optional>
#include <string_view>

#include "common/base/address.h"
#include "common/datafile/records.h"
#include "common/image/elf_file.h"
#include "common/image/range_map.h"

namespace pca {

// The files must outlive it.
class SymbolTable {
public:
    enum class Of : std::uint8_t { routines, variables };

    // `symbols` is the image itself or its debug file.
    SymbolTable(const ElfFile& image, const ElfFile& symbols, Of kind = Of::routines);

    // Empty for an address that no symbol covers.
    std::optional<RoutineName> find(FileAddress address) const;

    std::size_t footprint() const { return symbols_.footprint() + stubs_.footprint(); }

private:
    void addSymbols(const ElfFile& file, const Elf64_Shdr& table, Of kind);
    void addStubs(const ElfFile& image);

    RangeMap<std::string_view> symbols_;
    RangeMap<std::string_view> stubs_;
    Language likely_ = Language::unknown;
};

}  // namespace pca
