// The text of a module, as near as can be had to what the program was built from.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "analyzer/model/profile.h"

namespace pca {

class Model;

struct SourceLines {
    std::vector<std::string> lines;  // printable, with tabs expanded; line n is at n - 1
    std::string caveat;              // why they are missing, or may not fit the amounts
};

// The text that was kept in a datafile, or else the file on disk.
SourceLines readSource(const Model& model, const Profile& profile, const Module& module);

// Debug information says where a routine opens but not where it ends, so this goes by layout: the
// first line from `reached` on that closes something and is indented no more than the opening.
std::uint32_t endOfRoutine(const std::vector<std::string>& lines, std::uint32_t opening,
                           std::uint32_t reached);

}  // namespace pca
