// What the user has entered, and the `pca collect` call that it comes to. Nothing here sees X.
#pragma once

#include <string>
#include <vector>

#include "common/catalog/questions.h"

namespace pca {

// As typed. Relative names start from the directory.
struct ApplicationSettings {
    std::string program{};
    std::string arguments{};  // in a shell's syntax
    std::string directory{};
    std::string environment{};  // NAME=VALUE words, likewise
    std::string inputFile{};
    std::string datafile{};
};

inline constexpr int defaultInterval = 10;  // milliseconds

struct RunOptions {
    std::string name{};
    std::string comment{};
    int cpuInterval = defaultInterval;
    int elapsedInterval = defaultInterval;
};

struct CollectCall {
    std::vector<std::string> arguments;  // of `pca`
    std::string directory;
    std::vector<std::string> environment;  // added to the window's own
    std::string inputFile;                 // empty for the terminal
};

std::string defaultDatafile(const std::string& program);

// Absolute; empty while neither a datafile nor a program has been named.
std::string datafilePath(const ApplicationSettings& application);

// Throws Error, which names the field that is wrong.
CollectCall collectCall(const ApplicationSettings& application, const Question& question,
                        const RunOptions& options);

// The same call, for a shell in the window's own directory.
std::string shellLineOf(const CollectCall& call);

// Quotes, wildcards, ~ and variables work as in a shell in `directory`. Nothing is ever run.
// The inverse of shellLine. Throws Error.
std::vector<std::string> shellWords(const std::string& text, const std::string& directory);

}  // namespace pca
