// Sets help topics as a manual page, in roff. The pages are laid out beside the topics:
//
//   <page name="pca" summary="for NAME" synopsis="what follows the name">
//     <section title="Files" topic="ID"/>           that topic's text
//     <section title="Tasks" related="ID"/>         each topic that it links to
//     <section title="Controls" files="PATTERN"/>   each topic of those files
//     <section title="Commands" commands="yes"/>    each command, with its options
//   </page>
#pragma once

#include <string>
#include <vector>

#include "common/help/library.h"

namespace pca {

// `commandHelps` are the answers to `pca COMMAND --help`, with no line broken. Throws Error.
std::string manualPage(const HelpLibrary& library, const std::string& name,
                       const std::vector<std::string>& commandHelps);

}  // namespace pca
