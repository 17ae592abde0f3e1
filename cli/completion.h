// What a shell can offer for the last of some words. It comes from the tables that the commands
// themselves read, so it cannot fall behind them; completions/pca only passes it on.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/command_line.h"

namespace pca {

// The first line says what else the shell should add: "words" for nothing, "files", "datafiles",
// or "program N" if the words from the Nth on are another program's. Each further line is a word.
// `words` follow "pca", and `start` runs a command.
std::string completionsOf(const std::vector<std::string>& words,
                          const std::vector<std::string>& commands,
                          const std::function<void(const std::string&, CommandLine&)>& start);

}  // namespace pca
