// The stubs through which an image calls other images. They have no symbols, and each linker lays
// them out in its own way, but every one jumps through a slot whose relocation names the target.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "common/image/elf_file.h"
#include "common/image/range_map.h"

namespace pca {

struct PltStub {
    AddressRange range;
    std::string_view symbol;     // a view of the file; empty for the image's own indirect function
    std::uint64_t resolver = 0;  // of that function
};

std::vector<PltStub> findPltStubs(const ElfFile& image);

// A word that the loader fills with an address. Some code calls through these with no stub.
struct GotSlot {
    std::uint64_t address = 0;
    std::string_view symbol;   // a view of the file; empty for an address in the image itself
    std::uint64_t target = 0;  // that address
};

std::vector<GotSlot> findGotSlots(const ElfFile& image);

}  // namespace pca
