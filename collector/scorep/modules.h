// Environment Modules and Lmod. Their `module` is a shell function, so each call goes through bash.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace pca {

// Nothing if there is no module system. Throws Error.
std::optional<std::vector<std::string>> availableModules();

// The names in what `module -t avail` prints.
std::vector<std::string> parseModuleList(const std::string& text);

bool isScorepModule(const std::string& name);

// The variables, as NAME=VALUE, that loading it would change. It takes the place of any Score-P
// module that is loaded. Throws Error.
std::vector<std::string> environmentOfModule(const std::string& name);

}  // namespace pca
