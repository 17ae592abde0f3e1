#include "tests/window/solver_run.h"

#include <fmt/core.h>

#include <map>

#include "tests/support/made_run.h"

namespace pca::test {
namespace {

std::string sourceText() {
    std::map<int, std::string> lines{{203, "\tgrid[i] = average(i);"}, {301, "\tblur(grid);"}};
    std::string text;
    for (int line = 1; line <= 700; ++line) {
        text += (lines.contains(line) ? lines[line] : fmt::format("\tstep({});", line)) + '\n';
    }
    return text;
}

}  // namespace

std::string addSolverRun(const Scratch& directory, const std::string& name, int scale,
                         bool complete) {
    const std::string module = directory.write("solver.c", sourceText());
    std::vector<std::string> lines;
    const auto spend = [&](int milliseconds, const std::string& callers, const std::string& routine,
                           int line, const char* state = "user") {
        lines.push_back(fmt::format("{} main@{}:11;{}{}@{}:{} | state={}", milliseconds * scale,
                                    module, callers, routine, module, line, state));
    };
    const std::string solve = "solve@" + module + ":101;";
    spend(1000, solve, "relax", 150);
    spend(6000, solve, "relax", 203);
    spend(2000, solve, "smooth", 301);
    spend(1000, "", "report", 401, "system");
    spend(5000, "", "report", 401, "blocked");
    for (int i = 0; i < 60; ++i) spend(10, "", fmt::format("filler{:02}", i), 500 + i);

    MadeRun run(lines);
    run.builtFrom(module, sourceText());
    run.start.name = name;
    run.hasEnd = complete;
    std::string datafile = directory.path("solver.pca");
    run.appendTo(datafile);
    return datafile;
}

}  // namespace pca::test
