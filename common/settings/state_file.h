// The XML files in which the windows remember things. A value may hold any bytes, so those that are
// not plain ASCII are written as in a URL: "gr%C3%B6%C3%9Fe".
#pragma once

#include <string>
#include <utility>
#include <vector>

namespace pca {

// Each is an element of that name, with the value as its text.
using StateEntries = std::vector<std::pair<std::string, std::string>>;

std::string stateText(const std::string& root, const StateEntries& entries);

// Throws Error, "path: cause", also for another root or a later version.
StateEntries readStateFile(const std::string& path, const std::string& root);

// Only its owner can read it. Throws Error.
void writeStateFile(const std::string& path, const std::string& text);

}  // namespace pca
