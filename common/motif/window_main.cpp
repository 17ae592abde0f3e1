#include "common/motif/window_main.h"

#include <algorithm>
#include <csignal>
#include <cstdio>

#include "common/base/error.h"
#include "common/base/printable.h"
#include "common/motif/inspection.h"

namespace pca {
namespace {

void parse(const std::vector<std::string>& arguments, const std::vector<std::string>& options,
           Invocation& invocation) {
    auto word = arguments.begin();
    for (; word != arguments.end() && *word != "--"; ++word) {
        if (!word->starts_with('-')) {
            invocation.operands.push_back(*word);
        } else if (std::ranges::count(options, *word) == 0) {
            throw UsageError("there is no option " + *word);
        } else if (word + 1 == arguments.end()) {
            throw UsageError(*word + " needs a value");
        } else {
            invocation.options[word[0]] = word[1];
            ++word;
        }
    }
    if (word != arguments.end()) {
        invocation.operands.insert(invocation.operands.end(), word + 1, arguments.end());
    }
}

}  // namespace

int windowMain(const ProgramIdentity& identity, const std::vector<std::string>& options,
               std::vector<std::string> arguments, const std::function<void(Invocation&)>& body) {
    const std::string first = arguments.empty() ? "" : arguments.front();
    if (first == "--help" || first == "-h") return std::puts(identity.usage) < 0;
    if (first == "--version") return std::printf("%s " PACKAGE_VERSION "\n", identity.name) < 0;
    std::signal(SIGCHLD, SIG_DFL);  // children are waited for
    try {
        Application application(identity, arguments);
        HelpSystem help(application);
        Invocation invocation{
            application, application.fetch(identity.window, application.shell()), {}, {}};
        parse(arguments, options, invocation);
        help.connectMenu(invocation.window);
        Inspection inspection(application.shell(), help);
        body(invocation);
        return 0;
    } catch (const std::exception& failure) {
        std::fprintf(stderr, "%s: %s\n", identity.name, printable(failure.what()).c_str());
        if (!dynamic_cast<const UsageError*>(&failure)) return 1;
        std::fprintf(stderr, "%s\n", identity.usage);
        return 2;
    }
}

}  // namespace pca
