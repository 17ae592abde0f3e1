// Builds qualified names and C++ signatures from DWARF's tree. gcc records no linkage name for a
// routine that is local to its unit, and an inlined one has no symbol either. Types are spelt as
// the demangler spells them.
#pragma once

#include <string>

#include "common/image/die.h"
#include "common/image/die_parents.h"

namespace pca {

class ScopedNames {
public:
    std::string qualifiedName(const Die& entry);  // "solver::Grid::relax"
    std::string signature(const Die& routine);    // "(char const*, int) const"

    std::optional<Die> scopeOf(const Die& entry) { return parents_.scopeOf(entry); }

    std::size_t footprint() const { return parents_.footprint(); }

private:
    std::string qualify(const Die& entry);
    std::string parameters(const Die& routine);
    std::string spell(const std::optional<Die>& type, const std::string& declarator);

    DieParents parents_;
    int stepsLeft_ = 0;  // ends the recursion where references are circular
};

}  // namespace pca
