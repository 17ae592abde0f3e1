// Names the routines that DWARF describes. Everything is taken from a routine's abstract
// definition, which its inlined instances and its clones share, so all of them get one name.
#pragma once

#include <string>
#include <unordered_map>

#include "common/datafile/records.h"
#include "common/image/die.h"
#include "common/image/dwarf_file.h"
#include "common/image/scoped_names.h"

namespace pca {

struct SourceRoutine {
    RoutineName name;                   // without its module; empty if DWARF has none
    const std::string* path = nullptr;  // of that module
    bool artificial = false;            // as the compiler says
    bool lambda = false;
    bool returnsValue = false;
};

class DwarfRoutines {
public:
    explicit DwarfRoutines(DwarfFile& file) : file_(file) {}

    // `instance` is a routine with code, or an inlined one.
    SourceRoutine& describe(const Die& instance);

    std::size_t footprint() const { return footprint_ + scopes_.footprint(); }

private:
    RoutineName nameOf(const Die& definition, Language language);
    RoutineName cppNameOf(const Die& definition);
    bool isLambda(const Die& definition);

    DwarfFile& file_;
    ScopedNames scopes_;
    std::unordered_map<const void*, SourceRoutine> known_;
    std::size_t footprint_ = 0;
};

}  // namespace pca
