#include "tests/system/truth.h"

#include <cppunit/TestAssert.h>

#include <algorithm>
#include <sstream>

#include "tests/support/paths.h"
#include "tests/support/skip.h"

namespace pca::test {
namespace {

std::string ownErrors(const Outcome& outcome) {
    std::istringstream lines(outcome.errors);
    std::string kept;
    for (std::string line; std::getline(lines, line);) {
        if (!line.starts_with("truth ") && !line.starts_with("pca: ")) kept += line + "\n";
    }
    return kept;
}

// Names the first line that differs, since the texts may be long.
void assertSameLines(const std::string& what, const std::string& plain,
                     const std::string& measured) {
    if (plain == measured) return;
    const std::size_t difference = std::ranges::mismatch(plain, measured).in1 - plain.begin();
    const std::size_t start = difference == 0 ? 0 : plain.rfind('\n', difference - 1) + 1;
    constexpr std::size_t shown = 400;
    CPPUNIT_FAIL(what + " differs\nplain: " + plain.substr(start, shown) +
                 "\nmeasured: " + measured.substr(start, shown));
}

}  // namespace

std::map<std::string, double> truths(const Outcome& outcome, const std::string& kind) {
    std::map<std::string, double> values;
    std::istringstream lines(outcome.errors);
    const std::string opening = "truth " + kind + " ";
    for (std::string line; std::getline(lines, line);) {
        if (!line.starts_with(opening)) continue;
        const std::size_t gap = line.rfind(' ');
        values[line.substr(opening.size(), gap - opening.size())] +=
            std::stod(line.substr(gap)) / 1e6;
    }
    return values;
}

void assertSameBehaviour(const Outcome& plain, const Outcome& measured) {
    CPPUNIT_ASSERT_MESSAGE("plain: " + plain.describe() + "\nmeasured: " + measured.describe(),
                           plain.exitCode == measured.exitCode && plain.signal == measured.signal);
    assertSameLines("standard output", plain.output, measured.output);
    assertSameLines("standard error", ownErrors(plain), ownErrors(measured));
}

std::string lineHolding(const std::string& source, const std::string& text) {
    const std::string all = readFile(sourcePath("tests/programs/" + source));
    const std::size_t place = all.find(text);
    CPPUNIT_ASSERT(place != std::string::npos);
    return std::to_string(1 + std::ranges::count(all.substr(0, place), '\n'));
}

std::string compile(const Scratch& scratch, Words compiler, const std::string& source) {
    compiler[0] = requireTool(compiler[0]);
    compiler.insert(compiler.end(),
                    {"-o", scratch.path("program"), sourcePath("tests/programs/" + source)});
    outputOf({.words = compiler, .directory = scratch.path(), .timeout = std::chrono::minutes(5)});
    return scratch.path("program");
}

}  // namespace pca::test
