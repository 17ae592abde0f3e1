#include "tests/unit/made_charts.h"

#include <cppunit/TestAssert.h>
#include <fmt/core.h>

#include <sstream>

#include "tests/support/paths.h"

namespace pca::test {

Outcome MadeFile::pca(const std::string& command, const Words& rest, int columns) const {
    Words words{pcaPath(), command, path()};
    words.insert(words.end(), rest.begin(), rest.end());
    return run({.words = words,
                .environment = {{"COLUMNS", std::to_string(columns)}, {"LC_ALL", "C.UTF-8"}}});
}

Request tableBy(const std::string& viewpoints, const Words& filters, const std::string& query) {
    Request request;
    request.kind = ChartKind::table;
    request.query = query;
    std::istringstream names(viewpoints);
    for (std::string name; std::getline(names, name, ',');) {
        request.viewpoints.push_back(viewpointNamed(name));
    }
    for (const std::string& filter : filters) request.filters.push_back(parseFilter(filter));
    return request;
}

std::string rowsOf(const Chart& chart) {
    const double scale = chart.heading.totals.front().exact ? 1 : 1000;
    std::string text;
    for (const Row& row : chart.rows) {
        if (row.kind == Row::Kind::section || row.kind == Row::Kind::gap) continue;
        text += (text.empty() ? "" : ", ") + std::string(row.depth, '.');
        for (const auto& key : row.keys) text += key->label + " ";
        if (row.kind == Row::Kind::rest) text += "rest ";
        const Amount& amount = row.amounts.front();
        text += fmt::format("{:g}", amount.value * scale);
        if (amount.inclusive != amount.value && row.kind != Row::Kind::rest) {
            text += fmt::format("/{:g}", amount.inclusive * scale);
        }
    }
    return text;
}

void assertRows(const std::string& expected, const Chart& chart, std::source_location where) {
    CppUnit::assertEquals(expected, rowsOf(chart),
                          {where.file_name(), static_cast<int>(where.line())}, "");
}

double sumOf(const Chart& chart) {
    double sum = 0;
    for (const Row& row : chart.rows) sum += row.amounts.front().value;
    return sum;
}

double totalOf(const Chart& chart) {
    return chart.heading.totals.front().value;
}

std::string headingOf(const Chart& chart) {
    std::string text = chart.heading.title + "\n";
    for (const std::string& note : chart.heading.notes) text += note + "\n";
    for (const std::string& warning : chart.heading.warnings) text += warning + "\n";
    return text;
}

}  // namespace pca::test
