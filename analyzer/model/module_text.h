// The text of a module, as near as can be had to what the program was built from.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analyzer/model/profile.h"
#include "common/settings/project.h"

namespace pca {

class Model;

struct ModuleText {
    std::optional<std::string> bytes;
    bool hasChanged = false;  // since the newest run
    std::string caveat;       // why it is missing, or may not fit the amounts
};

// The text that was kept in a datafile, or else the file on disk.
ModuleText readModule(const Model& model, const Profile& profile, const Project& project,
                      const Module& module);

struct SourceLines {
    std::vector<std::string> lines;  // printable, with tabs expanded; line n is at n - 1
    std::string caveat;
};
SourceLines sourceLinesOf(const ModuleText& text);

}  // namespace pca
