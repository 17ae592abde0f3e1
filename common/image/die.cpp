#include "common/image/die.h"

#include <dwarf.h>

namespace pca {

std::optional<Die> Die::root() const {
    Dwarf_Die root;
    if (dwarf_diecu(&entry_, &root, nullptr, nullptr) == nullptr) return std::nullopt;
    return Die(root);
}

std::string_view Die::text(unsigned attribute) const {
    Dwarf_Attribute found;
    const char* const text = dwarf_formstring(dwarf_attr(&entry_, attribute, &found));
    return text == nullptr ? std::string_view() : text;
}

std::optional<std::uint64_t> Die::number(unsigned attribute) const {
    Dwarf_Attribute found;
    Dwarf_Word value = 0;
    if (dwarf_formudata(dwarf_attr(&entry_, attribute, &found), &value) != 0) return std::nullopt;
    return value;
}

std::optional<std::uint64_t> Die::address(unsigned attribute) const {
    Dwarf_Attribute found;
    Dwarf_Addr value = 0;
    if (dwarf_formaddr(dwarf_attr(&entry_, attribute, &found), &value) != 0) return std::nullopt;
    return value;
}

std::optional<Die> Die::reference(unsigned attribute) const {
    Dwarf_Attribute found;
    Dwarf_Die target;
    if (dwarf_formref_die(dwarf_attr(&entry_, attribute, &found), &target) == nullptr) return {};
    return Die(target);
}

Die Die::last(unsigned attribute) const {
    Die current = *this;
    for (int step = 0; step < deepestNesting; ++step) {
        const std::optional<Die> next = current.reference(attribute);
        if (!next) break;
        current = *next;
    }
    return current;
}

Die Die::holderOf(unsigned attribute) const {
    Die current = *this;
    for (int step = 0; step < deepestNesting && !current.has(attribute); ++step) {
        std::optional<Die> next = current.reference(DW_AT_abstract_origin);
        if (!next) next = current.reference(DW_AT_specification);
        if (!next) next = current.reference(DW_AT_signature);
        if (!next) break;
        current = *next;
    }
    return current;
}

std::string_view Die::name() const {
    return holderOf(DW_AT_name).text(DW_AT_name);
}

}  // namespace pca
