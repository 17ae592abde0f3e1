#include "common/image/symbol_search.h"

#include <cstring>

namespace pca {

std::optional<Elf64_Sym> findSymbol(const ElfFile& file, std::string_view name) {
    const MappedReading reading;
    for (const Elf64_Shdr& table : file.sections()) {
        const bool ofSymbols = table.sh_type == SHT_DYNSYM || table.sh_type == SHT_SYMTAB;
        if (!ofSymbols || table.sh_link >= file.sections().size()) continue;
        // Most images lack the name, and this tells far sooner than their symbols would.
        const Elf64_Shdr& strings = file.sections()[table.sh_link];
        const auto all = file.bytes(strings);
        if (memmem(all.data(), all.size(), name.data(), name.size()) == nullptr) continue;
        for (const Elf64_Sym& symbol : file.table<Elf64_Sym>(table)) {
            if (file.text(strings, symbol.st_name) == name) return symbol;
        }
    }
    return std::nullopt;
}

}  // namespace pca
