#include "common/image/dwarf_routines.h"

#include <dwarf.h>

#include "common/image/symbol_names.h"

namespace pca {
namespace {

Language languageOf(const Die& entry) {
    // Newer than the dwarf.h of elfutils 0.188.
    enum : unsigned { cpp17 = 0x2a, cpp20, c17, fortran18, ada2005, ada2012 };
    const std::optional<Die> unit = entry.root();
    switch (unit ? unit->number(DW_AT_language).value_or(0) : 0) {
        case DW_LANG_C89:
        case DW_LANG_C:
        case DW_LANG_C99:
        case DW_LANG_C11:
        case c17: return Language::c;
        case DW_LANG_C_plus_plus:
        case DW_LANG_C_plus_plus_03:
        case DW_LANG_C_plus_plus_11:
        case DW_LANG_C_plus_plus_14:
        case cpp17:
        case cpp20: return Language::cpp;
        case DW_LANG_Fortran77:
        case DW_LANG_Fortran90:
        case DW_LANG_Fortran95:
        case DW_LANG_Fortran03:
        case DW_LANG_Fortran08:
        case fortran18: return Language::fortran;
        case DW_LANG_Ada83:
        case DW_LANG_Ada95:
        case ada2005:
        case ada2012: return Language::ada;
        case DW_LANG_Rust: return Language::rust;
        case DW_LANG_Go: return Language::go;
        default: return Language::unknown;
    }
}

std::string_view linkageNameOf(const Die& routine) {
    const std::string_view name = routine.holderOf(DW_AT_linkage_name).text(DW_AT_linkage_name);
    if (!name.empty()) return name;
    return routine.holderOf(DW_AT_MIPS_linkage_name).text(DW_AT_MIPS_linkage_name);
}

// The linkage name, if it is encoded in the language's way, and else the plain one.
RoutineName decodedName(const Die& routine, Language language) {
    RoutineName decoded = decodeSymbol(linkageNameOf(routine), language);
    if (decoded.language == language || routine.name().empty()) return decoded;
    return decodeSymbol(routine.name(), language);
}

}  // namespace

SourceRoutine& DwarfRoutines::describe(const Die& instance) {
    const Die definition = instance.last(DW_AT_abstract_origin);
    const auto [entry, isNew] = known_.try_emplace(definition.identity());
    SourceRoutine& routine = entry->second;
    if (!isNew) return routine;

    // After link-time optimisation only the definition's unit knows; after dwz, only the
    // instance's.
    Language language = languageOf(definition);
    if (language == Language::unknown) language = languageOf(instance);
    routine.name = nameOf(definition, language);
    routine.name.language = language;
    routine.artificial = definition.holderOf(DW_AT_artificial).has(DW_AT_artificial);
    routine.returnsValue = definition.holderOf(DW_AT_type).has(DW_AT_type);
    routine.lambda = language == Language::cpp && isLambda(definition);

    // gcc records where a lambda is with its type, and not with its operator.
    Die placed = definition;
    if (language == Language::cpp && !placed.holderOf(DW_AT_decl_line).has(DW_AT_decl_line)) {
        placed = scopes_.scopeOf(definition).value_or(definition);
    }
    routine.path = file_.path(placed.holderOf(DW_AT_decl_file), DW_AT_decl_file);
    routine.name.line = placed.holderOf(DW_AT_decl_line).number(DW_AT_decl_line).value_or(0);

    footprint_ += sizeof *entry + routine.name.name.size() + routine.name.signature.size();
    return routine;
}

RoutineName DwarfRoutines::nameOf(const Die& definition, Language language) {
    const std::string_view name = definition.name();
    if (language == Language::cpp) return cppNameOf(definition);
    if (language == Language::rust || name.empty()) return decodedName(definition, language);

    // Ada's names are qualified already. An OpenMP region or a clone has its symbol for a name.
    const bool isSymbol = name.find('.') != std::string_view::npos || name == "MAIN__";
    if (language == Language::ada || isSymbol) return decodeSymbol(name, language);
    RoutineName routine;
    routine.name = language == Language::fortran ? scopes_.qualifiedName(definition) : name;
    return routine;
}

bool DwarfRoutines::isLambda(const Die& definition) {
    if (!definition.name().starts_with("operator()")) return false;
    const std::optional<Die> type = scopes_.scopeOf(definition);
    return type && type->name().empty();
}

RoutineName DwarfRoutines::cppNameOf(const Die& definition) {
    RoutineName routine = decodedName(definition, Language::cpp);
    if (routine.language == Language::cpp ? !isLambda(definition) : routine.name.empty()) {
        return routine;
    }
    if (routine.name.find("._omp_fn.") != std::string::npos) return routine;

    routine.name = scopes_.qualifiedName(definition);
    const bool hasCLinkage = definition.holderOf(DW_AT_external).has(DW_AT_external) &&
                             routine.name.find_first_of(":<") == std::string::npos;
    routine.signature = hasCLinkage ? "" : scopes_.signature(definition);
    return routine;
}

}  // namespace pca
