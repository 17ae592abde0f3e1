// The symbols that say where a function begins and ends.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/image/elf_file.h"
#include "common/image/range_map.h"

namespace pca {

struct FunctionSymbol {
    AddressRange range;
    std::string_view name;  // a view of the file, or of madeName
    std::shared_ptr<const std::string> madeName{};

    // If this is the part of a function that the compiler moved aside, the name of that function.
    std::optional<std::string_view> parent() const;
};

// By start, and the longest first. `symbols` is the image itself or its debug file.
std::vector<FunctionSymbol> listedFunctionSymbols(const ElfFile& image, const ElfFile& symbols);

// The same, but where the linker has discarded the local ones they are made up from DWARF.
std::vector<FunctionSymbol> findFunctionSymbols(const ElfFile& image, const ElfFile& symbols);

}  // namespace pca
