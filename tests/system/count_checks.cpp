#include "tests/system/count_checks.h"

#include <cppunit/TestAssert.h>

#include <filesystem>
#include <sstream>

#include "tests/support/paths.h"

namespace pca::test {
namespace {

std::string linesWhere(const std::map<int, double>& values, bool positive) {
    std::string lines;
    for (const auto& [line, value] : values) {
        if ((value > 0) == positive) lines += std::to_string(line) + " ";
    }
    return lines;
}

}  // namespace

std::map<int, double> markedCounts(const std::string& source) {
    std::map<int, double> counts;
    std::istringstream text(readFile(sourcePath("tests/programs/" + source)));
    int number = 1;
    for (std::string line; std::getline(text, line); ++number) {
        const std::size_t last = line.rfind(' ');
        if (line.ends_with(" never")) counts[number] = 0;
        if (line.substr(0, last).ends_with(" runs") && std::isdigit(line.back()) != 0) {
            counts[number] = std::stod(line.substr(last));
        }
    }
    return counts;
}

std::map<int, double> valuesByLine(const std::string& datafile, const std::string& source,
                                   const Words& options) {
    Words words{"--by", "line"};
    words.insert(words.end(), options.begin(), options.end());
    std::map<int, double> values;
    for (const Json& row : Report(datafile, words).rows()) {
        if (std::filesystem::path(row["module"].text()).filename() !=
                std::filesystem::path(source).filename() ||
            row["line"].text() == "null")
            continue;
        values[static_cast<int>(row["line"].number())] += row["value"].number();
    }
    return values;
}

std::set<std::string> notInstrumented(const Report& report) {
    std::set<std::string> routines;
    if (!report.json().has("not-instrumented")) return routines;
    for (const Json& item : report.json()["not-instrumented"].items())
        routines.insert(item["routine"].text());
    return routines;
}

void assertCoverageAsMarked(const std::string& datafile, const std::string& source) {
    const auto linesThatAre = [&](const std::string& metric) {
        return linesWhere(valuesByLine(datafile, source, {"-q", "coverage", "--metric", metric}),
                          true);
    };
    CPPUNIT_ASSERT_EQUAL_MESSAGE("missed lines", linesWhere(markedCounts(source), false),
                                 linesThatAre("uncovered"));
    CPPUNIT_ASSERT(!linesThatAre("covered").empty());
}

void assertCountsAsMarked(const std::string& datafile, const std::string& source) {
    std::map<int, double> counts = valuesByLine(datafile, source, {"-q", "counts"});
    const std::map<int, double> marked = markedCounts(source);
    CPPUNIT_ASSERT(!marked.empty());
    for (const auto& [line, count] : marked) {
        CPPUNIT_ASSERT_EQUAL_MESSAGE("line " + std::to_string(line), count, counts[line]);
    }
}

}  // namespace pca::test
