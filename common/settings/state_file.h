// The XML files in which the windows remember things. A value may hold any bytes, so those that are
// not plain ASCII are written as in a URL: "gr%C3%B6%C3%9Fe".
#pragma once

#include <string>
#include <utility>
#include <vector>

namespace pca {

// Each is an element of that name, with the value as its text.
using StateEntries = std::vector<std::pair<std::string, std::string>>;

// A setting as the values of its entries, and back. One that is not set has none.
struct StateValues {
    using List = std::vector<std::string>;

    static List of(const std::string& text) { return text.empty() ? List{} : List{text}; }
    static List of(const List& list) { return list; }
    static List of(bool flag) { return flag ? List{"yes"} : List{}; }

    static void take(const std::string& value, std::string& text) { text = value; }
    static void take(const std::string& value, List& list) { list.push_back(value); }
    static void take(const std::string& value, bool& flag) { flag = value == "yes"; }
};

std::string stateText(const std::string& root, const StateEntries& entries);

// Throws Error, "path: cause", also for another root or a later version.
StateEntries readStateFile(const std::string& path, const std::string& root);

// Only its owner can read it. Throws Error.
void writeStateFile(const std::string& path, const std::string& text);

}  // namespace pca
