#include "common/image/scoped_names.h"

#include <dwarf.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

namespace pca {
namespace {

constexpr int stepsForOneName = 1000;

std::optional<Die> typeOf(const Die& entry) {
    return entry.holderOf(DW_AT_type).reference(DW_AT_type);
}

// gcc gives a lambda's constructors its own name for them; clang gives it only the operator.
bool isClosure(const Die& type) {
    bool callable = false;
    type.forEachChild([&](const Die& member) {
        const std::string_view name = member.text(DW_AT_name);
        callable = callable || name.starts_with("operator()") || name.starts_with("<lambda");
    });
    return callable;
}

std::string ownName(const Die& entry) {
    const std::string_view name = entry.name();
    if (!name.empty()) return std::string(name);
    if (entry.tag() == DW_TAG_namespace) return "(anonymous namespace)";
    const char* const kind = isClosure(entry) ? "lambda" : "unnamed type";
    const auto line = entry.number(DW_AT_decl_line);
    return line ? fmt::format("{{{} at line {}}}", kind, *line) : fmt::format("{{{}}}", kind);
}

std::string_view baseTypeName(std::string_view name) {
    using Spelling = std::pair<std::string_view, std::string_view>;
    constexpr std::array<Spelling, 7> fromGcc{{
        {"short int", "short"},
        {"short unsigned int", "unsigned short"},
        {"long int", "long"},
        {"long unsigned int", "unsigned long"},
        {"long long int", "long long"},
        {"long long unsigned int", "unsigned long long"},
        {"__int128 unsigned", "unsigned __int128"},
    }};
    const auto* const found = std::ranges::find(fromGcc, name, &Spelling::first);
    return found == fromGcc.end() ? name : found->second;
}

// A parameter's own qualifiers are no part of the signature.
std::optional<Die> unqualified(std::optional<Die> type) {
    for (int step = 0; type && step < deepestNesting; ++step) {
        const int tag = type->tag();
        if (tag != DW_TAG_const_type && tag != DW_TAG_volatile_type &&
            tag != DW_TAG_restrict_type) {
            break;
        }
        type = typeOf(*type);
    }
    return type;
}

bool pointsToConst(const Die& parameter) {
    const std::optional<Die> pointer = unqualified(typeOf(parameter));
    const std::optional<Die> object = pointer ? typeOf(*pointer) : std::nullopt;
    return object && object->tag() == DW_TAG_const_type;
}

std::string dimensions(const Die& array) {
    std::string text;
    array.forEachChild([&](const Die& dimension) {
        const auto last = dimension.number(DW_AT_upper_bound);
        const auto count = last ? *last + 1 : dimension.number(DW_AT_count);
        text += count ? fmt::format("[{}]", *count) : "[]";
    });
    return text;
}

std::string grouped(const std::string& declarator) {
    return declarator.empty() ? " " : " (" + declarator + ")";
}

}  // namespace

std::string ScopedNames::qualifiedName(const Die& entry) {
    stepsLeft_ = stepsForOneName;
    return qualify(entry);
}

std::string ScopedNames::signature(const Die& routine) {
    stepsLeft_ = stepsForOneName;
    // An optimised definition may have lost parameters. With type units, a declaration has none.
    const Die definition = routine.last(DW_AT_abstract_origin);
    const Die declaration = definition.last(DW_AT_specification);
    return parameters(declaration.hasChildren() ? declaration : definition);
}

std::string ScopedNames::qualify(const Die& entry) {
    const std::optional<Die> scope = --stepsLeft_ > 0 ? scopeOf(entry) : std::nullopt;
    return scope ? qualify(*scope) + "::" + ownName(entry) : ownName(entry);
}

std::string ScopedNames::parameters(const Die& routine) {
    std::string list;
    std::string qualifiers;
    const auto add = [&](const Die& child) {
        const int tag = child.tag();
        if (tag != DW_TAG_formal_parameter && tag != DW_TAG_unspecified_parameters) return;
        if (child.has(DW_AT_artificial)) {
            if (list.empty() && pointsToConst(child)) qualifiers = " const";
            return;
        }
        if (!list.empty()) list += ", ";
        list += tag == DW_TAG_formal_parameter ? spell(unqualified(typeOf(child)), "") : "...";
    };
    routine.forEachChild([&](const Die& child) {
        if (child.tag() == DW_TAG_GNU_formal_parameter_pack) child.forEachChild(add);
        add(child);
    });
    if (routine.has(DW_AT_reference)) qualifiers += " &";
    if (routine.has(DW_AT_rvalue_reference)) qualifiers += " &&";
    return "(" + list + ")" + qualifiers;
}

// `declarator` is what the types that refer to this one have made so far, such as "* const&".
std::string ScopedNames::spell(const std::optional<Die>& type, const std::string& declarator) {
    if (!type) return "void" + declarator;
    if (--stepsLeft_ <= 0) return "?";
    const std::optional<Die> inner = typeOf(*type);
    switch (type->tag()) {
        case DW_TAG_base_type:
        case DW_TAG_unspecified_type: return std::string(baseTypeName(type->name())) + declarator;
        case DW_TAG_pointer_type: return spell(inner, "*" + declarator);
        case DW_TAG_reference_type: return spell(inner, "&" + declarator);
        case DW_TAG_rvalue_reference_type: return spell(inner, "&&" + declarator);
        case DW_TAG_const_type: return spell(inner, " const" + declarator);
        case DW_TAG_volatile_type: return spell(inner, " volatile" + declarator);
        case DW_TAG_restrict_type: return spell(inner, declarator);
        case DW_TAG_array_type:
            return spell(inner, "") + grouped(declarator) + (declarator.empty() ? "" : " ") +
                   dimensions(*type);
        case DW_TAG_subroutine_type:
            return spell(inner, "") + grouped(declarator) + parameters(*type);
        case DW_TAG_ptr_to_member_type:
            return spell(inner,
                         (inner && inner->tag() == DW_TAG_subroutine_type ? "" : " ") +
                             spell(type->reference(DW_AT_containing_type), "::*" + declarator));
        case DW_TAG_typedef:
            // A typedef is the only name of a structure without one.
            if (!inner || !inner->hasChildren() || !inner->name().empty() ||
                inner->tag() == DW_TAG_subroutine_type || inner->tag() == DW_TAG_array_type) {
                return spell(inner, declarator);
            }
            [[fallthrough]];
        default: return qualify(type->last(DW_AT_signature)) + declarator;
    }
}

}  // namespace pca
