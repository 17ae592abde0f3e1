// `pca-collector`

#include <filesystem>

#include "collector/window/collector_window.h"
#include "common/base/shell_quote.h"
#include "common/motif/window_main.h"

namespace pca {
namespace {

constexpr ProgramIdentity identity{
    .name = "pca-collector",
    .title = "PCA Collector",
    .window = "collectorWindow",
    .usage =
        "Usage: pca-collector [-o FILE] [--question NAME] [-- PROGRAM [ARG]...]\n"
        "Open the window that measures a program and appends the run to the datafile FILE.\n"
        "X options such as -display and -geometry are taken too.",
    .commandInstead = "pca collect -- PROGRAM"};

void runCollector(Invocation& invocation) {
    ApplicationSettings settings{.directory = std::filesystem::current_path(),
                                 .datafile = invocation.options["-o"]};
    if (const std::vector<std::string>& words = invocation.operands; !words.empty()) {
        settings.program = words.front();
        settings.arguments = shellLine({words.begin() + 1, words.end()});
    }
    const std::string& name = invocation.options["--question"];
    CollectorWindow window(
        invocation.application, invocation.window, settings,
        name.empty() ? categories().front().questions.front() : questionNamed(name));
    invocation.application.run(invocation.window);
    window.rememberChanges();
}

}  // namespace
}  // namespace pca

int main(int argc, char** argv) {
    return pca::windowMain(pca::identity, {"-o", "--question"}, {argv + 1, argv + argc},
                           pca::runCollector);
}
