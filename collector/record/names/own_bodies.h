// Which routines of an image are to be counted. The program waits for the answer, so it comes from
// symbols and the address ranges of compilation units, and from more only for --only.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "collector/patch/flow_graph.h"
#include "collector/record/names/name_keeper.h"

namespace pca {

// Cheap enough to ask of every image that is mapped.
bool isOwnImage(const ElfFile& file, bool namedProgram, const NamingOptions& options);

// Every function of an own image that has line information, sorted by entry. Aliases are one body.
std::vector<BodyExtent> findBodies(const std::shared_ptr<const ElfFile>& file,
                                   const NamingOptions& options);

// For each body, which of the elements name it, its module, one of its lines or a routine that is
// inlined in it. Throws UsageError for a malformed element.
std::vector<std::vector<std::size_t>> matchElements(const std::shared_ptr<const ElfFile>& file,
                                                    const std::vector<BodyExtent>& bodies,
                                                    const std::vector<std::string>& elements,
                                                    const NamingOptions& options);

// For each element, the codepaths where it begins to run: a routine's entries, also where it is
// inlined, and any that hold one of its lines. Throws UsageError for a malformed element.
std::vector<std::vector<FileAddress>> findBeginnings(const std::shared_ptr<const ElfFile>& file,
                                                     const std::vector<std::string>& elements,
                                                     const NamingOptions& options);

}  // namespace pca
