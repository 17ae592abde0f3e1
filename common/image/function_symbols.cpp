#include "common/image/function_symbols.h"

#include <algorithm>
#include <utility>

namespace pca {

// "f.cold", or "f.cold.7" from older compilers.
std::optional<std::string_view> FunctionSymbol::parent() const {
    constexpr std::string_view suffix = ".cold";
    const std::string_view stem = name.substr(0, name.find_last_not_of(".0123456789") + 1);
    if (!stem.ends_with(suffix)) return std::nullopt;
    return stem.substr(0, stem.size() - suffix.size());
}

std::vector<FunctionSymbol> findFunctionSymbols(const ElfFile& image, const ElfFile& symbols) {
    const ElfFile& file = symbols.section(".symtab") ? symbols : image;
    std::optional<Elf64_Shdr> table = file.section(".symtab");
    if (!table) table = file.section(".dynsym");
    const std::vector<Elf64_Shdr>& sections = file.sections();
    if (!table || table->sh_link >= sections.size()) return {};

    std::vector<FunctionSymbol> functions;
    for (const Elf64_Sym& entry : file.table<Elf64_Sym>(*table)) {
        if (ELF64_ST_TYPE(entry.st_info) != STT_FUNC || entry.st_size == 0 ||
            entry.st_shndx >= sections.size()) {
            continue;
        }
        const Elf64_Shdr& home = sections[entry.st_shndx];
        const std::uint64_t offset = entry.st_value - home.sh_addr;
        if ((home.sh_flags & SHF_EXECINSTR) == 0 || offset >= home.sh_size ||
            entry.st_size > home.sh_size - offset) {
            continue;
        }
        functions.push_back({{entry.st_value, entry.st_value + entry.st_size},
                             file.text(sections[table->sh_link], entry.st_name)});
    }
    std::ranges::stable_sort(functions, {}, [](const FunctionSymbol& function) {
        return std::pair(function.range.start, ~function.range.end);
    });
    return functions;
}

}  // namespace pca
