// Looks up what a user typed in one of the catalog's tables.
#pragma once

#include <string>
#include <string_view>

#include "common/base/error.h"

namespace pca {

// "cpu, elapsed"
std::string namesIn(const auto& table) {
    std::string names;
    for (const auto& row : table) names.append(names.empty() ? "" : ", ").append(row.name);
    return names;
}

// Null if there is none.
auto findRow(const auto& table, std::string_view name) -> decltype(&*table.begin()) {
    for (const auto& row : table) {
        if (row.name == name) return &row;
    }
    return nullptr;
}

// Throws UsageError, which lists the choices. `noun` says what the table holds.
[[noreturn]] void throwNoRow(const auto& table, std::string_view name, std::string_view noun) {
    throw UsageError("there is no " + std::string(noun) + " '" + std::string(name) +
                     "'; choose from " + namesIn(table));
}

const auto& rowNamed(const auto& table, std::string_view name, std::string_view noun) {
    if (const auto* row = findRow(table, name)) return *row;
    throwNoRow(table, name, noun);
}

}  // namespace pca
