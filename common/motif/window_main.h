// What the main() of either window is made of.
#pragma once

#include <functional>
#include <map>

#include "common/motif/application.h"

namespace pca {

struct Invocation {
    Application& application;
    Widget window;  // with its help connected, and not yet shown
    std::map<std::string, std::string> options;
    std::vector<std::string> operands;
};

// Answers --help and --version, opens the display, and turns failures into messages and statuses.
// Each of `options` takes a value. `body` ends with application.run(window).
int windowMain(const ProgramIdentity& identity, const std::vector<std::string>& options,
               std::vector<std::string> arguments, const std::function<void(Invocation&)>& body);

}  // namespace pca
