#include "common/image/function_symbols.h"

#include <algorithm>
#include <map>
#include <utility>

#include "common/base/error.h"
#include "common/image/routine_index.h"

namespace pca {
namespace {

void sortByPlace(std::vector<FunctionSymbol>& functions) {
    std::ranges::stable_sort(functions, {}, [](const FunctionSymbol& function) {
        return std::pair(function.range.start, ~function.range.end);
    });
}

// Each object file's local symbols begin with one for its name.
bool hasLocalSymbols(const ElfFile& file) {
    constexpr std::uint64_t mostSearched = 1024;  // only those of sections come before
    const Elf64_Shdr table = file.section(".symtab").value_or(Elf64_Shdr{});
    return std::ranges::any_of(
        file.table<Elf64_Sym>(table.sh_offset,
                              std::min(mostSearched, table.sh_size / sizeof(Elf64_Sym))),
        [](const Elf64_Sym& entry) { return ELF64_ST_TYPE(entry.st_info) == STT_FILE; });
}

// A routine is entered in its first range.
void addDescribed(std::vector<FunctionSymbol>& functions, const ElfFile& file) {
    std::map<std::uint64_t, std::string> names;
    for (const FunctionSymbol& function : functions)
        names.emplace(function.range.start, function.name);
    DwarfFile dwarf(file);
    for (const Die& unit : dwarf.units()) {
        for (const Die& routine : RoutineIndex(dwarf.fullUnitOf(unit), dwarf).all()) {
            std::string whole;
            routine.forEachRange([&](AddressRange range) {
                if (range.start == range.end || !dwarf.code().holds(range.start)) return;
                const auto [entry, isNew] = names.try_emplace(
                    range.start,
                    whole.empty() ? "routine." + std::to_string(range.start) : whole + ".cold");
                if (whole.empty()) whole = entry->second;
                if (!isNew) return;
                const auto name = std::make_shared<const std::string>(entry->second);
                functions.push_back({range, *name, name});
            });
        }
    }
}

}  // namespace

// "f.cold", "f.cold.7" from older compilers, or "f.__part.3" from clang's sections for blocks.
std::optional<std::string_view> FunctionSymbol::parent() const {
    const std::string_view stem = name.substr(0, name.find_last_not_of(".0123456789") + 1);
    for (const std::string_view suffix : {".cold", ".__part"}) {
        if (stem.ends_with(suffix)) return stem.substr(0, stem.size() - suffix.size());
    }
    return std::nullopt;
}

std::vector<FunctionSymbol> listedFunctionSymbols(const ElfFile& image, const ElfFile& symbols) {
    const ElfFile& file = symbols.section(".symtab") ? symbols : image;
    std::optional<Elf64_Shdr> table = file.section(".symtab");
    if (!table) table = file.section(".dynsym");
    const std::vector<Elf64_Shdr>& sections = file.sections();
    if (!table || table->sh_link >= sections.size()) return {};

    std::vector<FunctionSymbol> functions;
    for (const Elf64_Sym& entry : file.table<Elf64_Sym>(*table)) {
        const int type = ELF64_ST_TYPE(entry.st_info);
        if ((type != STT_FUNC && type != STT_NOTYPE) || entry.st_size == 0 ||
            entry.st_shndx >= sections.size()) {
            continue;
        }
        const Elf64_Shdr& home = sections[entry.st_shndx];
        const std::uint64_t offset = entry.st_value - home.sh_addr;
        if ((home.sh_flags & SHF_EXECINSTR) == 0 || offset >= home.sh_size ||
            entry.st_size > home.sh_size - offset) {
            continue;
        }
        const FunctionSymbol symbol{{entry.st_value, entry.st_value + entry.st_size},
                                    file.text(sections[table->sh_link], entry.st_name)};
        if (type == STT_FUNC || symbol.parent())
            functions.push_back(symbol);  // clang's parts have no type
    }
    sortByPlace(functions);
    return functions;
}

std::vector<FunctionSymbol> findFunctionSymbols(const ElfFile& image, const ElfFile& symbols) {
    std::vector<FunctionSymbol> functions = listedFunctionSymbols(image, symbols);
    if (hasLocalSymbols(symbols) || hasLocalSymbols(image)) return functions;
    try {
        addDescribed(functions, symbols);
    } catch (const Error&) {
        return functions;  // it has no debug information either
    }
    sortByPlace(functions);
    return functions;
}

}  // namespace pca
