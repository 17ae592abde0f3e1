#include "common/image/symbol_table.h"

#include <algorithm>
#include <tuple>
#include <vector>

#include "common/image/plt_stubs.h"
#include "common/image/symbol_names.h"

namespace pca {
namespace {

struct Symbol {
    AddressRange range;
    std::string_view name;  // with any @version
    std::uint64_t sectionEnd = 0;
    bool local = false;
};

std::string_view withoutVersion(std::string_view name) {
    return name.substr(0, name.find('@'));
}

// Of the aliases of one routine, the least is the one that programmers call.
auto obscurity(const Symbol& symbol) {
    const std::string_view name = withoutVersion(symbol.name);
    const bool oldVersion = name != symbol.name && symbol.name.find("@@") == std::string_view::npos;
    return std::tuple(symbol.range.start == symbol.range.end, name.find_first_not_of('_'),
                      symbol.local, oldVersion, name.size(), name);
}

// A language's run-time library betrays it, whether linked in or only referred to.
Language languageShownBy(std::string_view symbol) {
    if (symbol.starts_with("_gfortran_")) return Language::fortran;
    if (symbol.starts_with("__gnat_")) return Language::ada;
    return Language::unknown;
}

}  // namespace

SymbolTable::SymbolTable(const ElfFile& image, const ElfFile& symbols, Of kind) {
    if (const auto full = symbols.section(".symtab")) {
        addSymbols(symbols, *full, kind);
    } else if (const auto exported = image.section(".dynsym")) {
        addSymbols(image, *exported, kind);
    }
    if (image.section(".gopclntab")) likely_ = Language::go;
    if (kind == Of::routines) addStubs(image);
}

void SymbolTable::addSymbols(const ElfFile& file, const Elf64_Shdr& table, Of kind) {
    const std::vector<Elf64_Shdr>& sections = file.sections();
    if (table.sh_link >= sections.size()) return;

    std::vector<Symbol> symbols;
    for (const Elf64_Sym& entry : file.table<Elf64_Sym>(table)) {
        const int type = ELF64_ST_TYPE(entry.st_info);
        const bool isCode = type == STT_FUNC || type == STT_GNU_IFUNC || type == STT_NOTYPE;
        if (!isCode && (kind == Of::routines || type != STT_OBJECT)) continue;
        const std::string_view name = file.text(sections[table.sh_link], entry.st_name);
        if (likely_ == Language::unknown) likely_ = languageShownBy(name);
        if (name.empty() || entry.st_shndx >= sections.size()) continue;
        const Elf64_Shdr& home = sections[entry.st_shndx];
        const bool wanted = kind == Of::routines ? (home.sh_flags & SHF_EXECINSTR) != 0
                                                 : !isCode && entry.st_size != 0;
        if (!wanted) continue;
        symbols.push_back({.range = {entry.st_value, entry.st_value + entry.st_size},
                           .name = name,
                           .sectionEnd = home.sh_addr + home.sh_size,
                           .local = ELF64_ST_BIND(entry.st_info) == STB_LOCAL});
    }
    std::ranges::sort(symbols, {}, [](const Symbol& symbol) { return symbol.range.start; });

    std::uint64_t covered = 0;
    for (auto first = symbols.begin(); first != symbols.end();) {
        const auto next = std::find_if(first, symbols.end(), [&](const Symbol& symbol) {
            return symbol.range.start != first->range.start;
        });
        const Symbol& best = *std::ranges::min_element(first, next, {}, obscurity);
        AddressRange range = best.range;
        // Assembly language often omits sizes. Only a full table shows where the next routine is.
        if (range.start == range.end && range.start >= covered && !best.local &&
            table.sh_type == SHT_SYMTAB) {
            range.end = std::min(best.sectionEnd, next == symbols.end() ? ~0UL : next->range.start);
        }
        symbols_.add(range, withoutVersion(best.name));
        covered = std::max(covered, range.end);
        first = next;
    }
    symbols_.sort();
}

void SymbolTable::addStubs(const ElfFile& image) {
    for (const PltStub& stub : findPltStubs(image)) {
        const std::string_view* const name =
            stub.symbol.empty() ? symbols_.find(stub.resolver) : &stub.symbol;
        if (name != nullptr) stubs_.add(stub.range, *name);
    }
    stubs_.sort();
}

std::optional<RoutineName> SymbolTable::find(FileAddress address) const {
    if (const std::string_view* const target = stubs_.find(number(address))) {
        RoutineName stub = decodeSymbol(*target, likely_);
        stub.name += "@plt";
        return stub;
    }
    const std::string_view* const found = symbols_.find(number(address));
    if (found == nullptr) return std::nullopt;
    constexpr std::string_view glibcInternal = "__GI_";
    return decodeSymbol(found->substr(found->starts_with(glibcInternal) ? glibcInternal.size() : 0),
                        likely_);
}

}  // namespace pca
