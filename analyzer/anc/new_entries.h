// From an ELEMENT to the ANC entries for it.
#pragma once

#include <string>
#include <vector>

#include "analyzer/query/coverage.h"
#include "common/settings/project.h"

namespace pca {

// Looks first in `measured`, the modules that datafiles know, and then in the project's tree.
// Never empty: it throws Error with the cause and the cure instead. Leaves the reasons empty.
std::vector<AncEntry> entriesFor(const std::string& element, const Project& project,
                                 const std::vector<ModuleCoverage>& measured);

// For the routine that holds a line of a file. Throws Error if there is none.
AncEntry entryForRoutineAt(const std::string& path, std::uint32_t line, const Project& project);

// For a name that the user typed against one from an outline or an entry. `module` gives the
// language. Scopes may be left out, and " in MODULE" may follow.
bool namesRoutine(const std::string& pattern, const std::string& routine,
                  const std::string& module);

}  // namespace pca
