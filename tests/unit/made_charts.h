// For the analyzer's tests: made runs in a datafile, and charts of them as short strings.
#pragma once

#include <source_location>
#include <string>
#include <vector>

#include "analyzer/chart/chart.h"
#include "analyzer/model/model.h"
#include "tests/support/made_run.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"

namespace pca::test {

using Lines = std::vector<std::string>;

class MadeFile {
public:
    MadeFile() = default;
    explicit MadeFile(const Lines& lines) { add(MadeRun(lines)); }
    explicit MadeFile(const MadeRun& run) { add(run); }

    void add(const MadeRun& run) const { run.appendTo(path()); }
    const Scratch& scratch() const { return scratch_; }
    std::string path() const { return scratch_.path("made.pca"); }

    Chart chart(const Request& request = {}) const { return makeChart(Model({path()}), request); }
    // Runs `pca COMMAND FILE REST...` on a terminal of this width.
    Outcome pca(const std::string& command, const Words& rest = {}, int columns = 100) const;

private:
    Scratch scratch_;
};

// A table by these viewpoints ("thread,state"), with these filters.
Request tableBy(const std::string& viewpoints, const Words& filters = {},
                const std::string& query = "cpu");

// "work 30, main 5/35": labels and milliseconds or counts, with the inclusive time where it
// differs. A tree's rows have a dot for each level.
std::string rowsOf(const Chart& chart);
void assertRows(const std::string& expected, const Chart& chart,
                std::source_location where = std::source_location::current());

// Of the first metric: over the rows, and as the heading has it.
double sumOf(const Chart& chart);
double totalOf(const Chart& chart);

// The title, the notes and the warnings, a line each.
std::string headingOf(const Chart& chart);

}  // namespace pca::test
