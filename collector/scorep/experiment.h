// Where Score-P's own files are kept. Score-P replaces a directory that is there already, so each
// run gets a new one beside the datafile:
//
//   app.scorep/3/experiment/            what Score-P wrote
//   app.scorep/3/estimate.txt           what scorep-score says of a profile
//   app.scorep/3/initial_scorep.filter  the filter that it proposes
#pragma once

#include <optional>
#include <string>

#include "collector/scorep/installations.h"

namespace pca {

class Experiment {
public:
    static Experiment reserveFor(const std::string& datafile);  // throws Error

    // The latest that has an estimate.
    static std::optional<Experiment> lastScoredFor(const std::string& datafile);

    std::string data() const { return directory_ + "/experiment"; }
    std::string name() const;  // "scorep-3"
    bool hasData() const;
    void removeIfEmpty() const;

    // Has scorep-score write both. Throws Error if there is not even an estimate.
    void score(const Scorep& scorep, const std::string& filterInUse) const;
    std::string estimate() const;  // empty if there is none
    std::string filter() const;    // its path, likewise

private:
    explicit Experiment(std::string directory) : directory_(std::move(directory)) {}

    std::string directory_;
};

// Its sizes in one sentence.
std::string gistOfEstimate(const std::string& estimate);

}  // namespace pca
