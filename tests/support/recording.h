// The product as a script sees it: `pca collect`, then `pca report` and `pca runs` in JSON.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "tests/support/json.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"

namespace pca::test {

// `program` under `pca collect OPTIONS -o datafile`, with the same conditions.
Command collecting(Command program, const std::string& datafile, const Words& options = {});

class Report {
public:
    // Chooses the rows that have all these keys, as in {{"routine", "main"}, {"line", "12"}}.
    using Keys = std::map<std::string, std::string>;

    // Runs `pca report datafile OPTIONS`.
    explicit Report(const std::string& datafile, const Words& options = {});

    const Json& json() const { return json_; }
    double total() const { return json_["total"].number(); }
    std::vector<Json> rows(const Keys& keys = {}) const;

    // Sums over the chosen rows; 0 if there are none.
    double value(const Keys& keys = {}) const { return sum("value", keys); }
    double inclusive(const Keys& keys) const { return sum("inclusive", keys); }

private:
    double sum(const std::string& column, const Keys& keys) const;

    Json json_;
};

std::vector<Json> runsOf(const std::string& datafile);

// One finished run in a datafile of its own.
class Recording {
public:
    explicit Recording(const Command& program, const Words& options = {},
                       const Words& launcher = {});

    const Outcome& outcome() const { return outcome_; }
    std::string datafile() const { return scratch_.path("recording.pca"); }
    Report report(const Words& options = {}) const { return Report(datafile(), options); }
    Json run() const { return runsOf(datafile()).at(0); }

private:
    Scratch scratch_;
    Outcome outcome_;
};

}  // namespace pca::test
