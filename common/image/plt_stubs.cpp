#include "common/image/plt_stubs.h"

#include <algorithm>
#include <cstring>
#include <map>
#include <optional>

namespace pca {
namespace {

constexpr std::uint64_t shortStub = 8;
constexpr std::uint64_t longStub = 16;

// The slot that the code at `address` jumps through, if that is the first thing it does.
std::optional<std::uint64_t> slotOf(std::string_view code, std::uint64_t address) {
    constexpr std::string_view endbr64 = "\xf3\x0f\x1e\xfa";
    constexpr std::string_view bndPrefix = "\xf2";
    constexpr std::string_view jumpThroughRip = "\xff\x25";
    std::size_t length = 0;
    const auto skip = [&](std::string_view bytes) {
        const bool present = code.substr(length).starts_with(bytes);
        if (present) length += bytes.size();
        return present;
    };
    skip(endbr64);
    skip(bndPrefix);
    std::int32_t displacement = 0;
    if (!skip(jumpThroughRip) || code.size() < length + sizeof displacement) return std::nullopt;
    std::memcpy(&displacement, &code[length], sizeof displacement);
    return address + length + sizeof displacement + displacement;
}

std::multimap<std::uint64_t, AddressRange> stubsBySlot(const ElfFile& image) {
    std::multimap<std::uint64_t, AddressRange> stubs;
    for (const std::string_view name : {".plt", ".plt.sec", ".plt.got", ".iplt"}) {
        const std::optional<Elf64_Shdr> section = image.section(name);
        if (!section) continue;
        const auto bytes = image.bytes(*section);
        const std::string_view code(reinterpret_cast<const char*>(bytes.data()), bytes.size());
        AddressRange* previous = nullptr;
        for (std::uint64_t offset = 0; offset < code.size(); offset += shortStub) {
            const std::uint64_t start = section->sh_addr + offset;
            const std::optional<std::uint64_t> slot = slotOf(code.substr(offset), start);
            if (!slot) continue;
            if (previous != nullptr) previous->end = std::min(previous->end, start);
            const AddressRange range{start, start + std::min(longStub, code.size() - offset)};
            previous = &stubs.emplace(*slot, range)->second;
        }
    }
    return stubs;
}

std::string_view symbolName(const ElfFile& image, std::uint32_t table, std::uint64_t index) {
    const std::vector<Elf64_Shdr>& sections = image.sections();
    if (table >= sections.size() || sections[table].sh_link >= sections.size()) return {};
    const auto symbol =
        image.table<Elf64_Sym>(sections[table].sh_offset + index * sizeof(Elf64_Sym), 1);
    if (symbol.empty()) return {};
    return image.text(sections[sections[table].sh_link], symbol.front().st_name);
}

// `visit` also gets the index of the section that has the relocation's symbol.
void forEachRelocation(const ElfFile& image, auto&& visit) {
    for (const Elf64_Shdr& section : image.sections()) {
        if (section.sh_type != SHT_RELA || (section.sh_flags & SHF_ALLOC) == 0) continue;
        for (const Elf64_Rela& relocation : image.table<Elf64_Rela>(section)) {
            visit(relocation, section.sh_link);
        }
    }
}

}  // namespace

std::vector<PltStub> findPltStubs(const ElfFile& image) {
    const auto bySlot = stubsBySlot(image);
    std::vector<PltStub> stubs;
    forEachRelocation(image, [&](const Elf64_Rela& relocation, std::uint32_t symbols) {
        const auto type = ELF64_R_TYPE(relocation.r_info);
        if (type == R_X86_64_RELATIVE) return;
        const auto [first, last] = bySlot.equal_range(relocation.r_offset);
        for (auto stub = first; stub != last; ++stub) {
            if (type == R_X86_64_IRELATIVE) {
                stubs.push_back(
                    {stub->second, {}, static_cast<std::uint64_t>(relocation.r_addend)});
            } else {
                const auto index = ELF64_R_SYM(relocation.r_info);
                stubs.push_back({stub->second, symbolName(image, symbols, index)});
            }
        }
    });
    return stubs;
}

std::vector<GotSlot> findGotSlots(const ElfFile& image) {
    const Elf64_Shdr got = image.section(".got").value_or(Elf64_Shdr{});
    std::vector<GotSlot> slots;
    forEachRelocation(image, [&](const Elf64_Rela& relocation, std::uint32_t symbols) {
        if (relocation.r_offset - got.sh_addr >= got.sh_size) return;
        slots.push_back({relocation.r_offset,
                         symbolName(image, symbols, ELF64_R_SYM(relocation.r_info)),
                         static_cast<std::uint64_t>(relocation.r_addend)});
    });
    return slots;
}

}  // namespace pca
