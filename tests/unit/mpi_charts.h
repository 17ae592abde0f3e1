// For the tests of MPI's charts.
#pragma once

#include "tests/support/made_mpi.h"
#include "tests/unit/made_charts.h"

namespace pca::test {

class MpiFile : public MadeFile {
public:
    explicit MpiFile(const MadeMpi& made) { made.appendTo(path()); }
    MpiFile(std::uint32_t size, const Lines& lines) : MpiFile(MadeMpi(size, lines)) {}

    // "mpi:time", or with an operator "mpi:time:maximum".
    static Request request(const std::string& metric, const std::string& viewpoints,
                           const Words& filters = {}) {
        const std::size_t first = metric.find(':');
        const std::size_t second = metric.find(':', first + 1);
        Request made = tableBy(viewpoints, filters, metric.substr(0, first));
        made.kind = ChartKind::histogram;
        made.metrics = {metric.substr(first + 1, second - first - 1)};
        if (second != std::string::npos) made.combination = metric.substr(second + 1);
        made.sort = Sort::name;
        return made;
    }

    // As rowsOf has them, with times in milliseconds.
    std::string rows(const Request& request) const {
        Chart made = chart(request);
        made.heading.totals[0].exact = made.heading.totals[0].unit != "seconds";
        return rowsOf(made);
    }
    std::string rows(const std::string& metric, const std::string& viewpoints,
                     const Words& filters = {}) const {
        return rows(request(metric, viewpoints, filters));
    }
    std::string tree(const std::string& metric, const Words& filters = {}) const {
        Request made = request(metric, "routine", filters);
        made.kind = ChartKind::tree;
        return rows(made);
    }
};

}  // namespace pca::test

#define ASSERT_TEXT(expected, actual) CPPUNIT_ASSERT_EQUAL(std::string(expected), actual)
