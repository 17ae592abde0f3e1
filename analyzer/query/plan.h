// A request checked against the catalog and the datafiles, with its defaults decided and the
// profile that it needs loaded.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "analyzer/model/profile.h"
#include "analyzer/query/request.h"

namespace pca {

class Model;

// One metric of a chart.
struct Series {
    const Query* query = nullptr;
    const Metric* metric = nullptr;
    Charge charge{};
    std::vector<bool> hasRun{};  // by run of the profile
    const Facts* facts = nullptr;
    const Measure* measure = nullptr;
};

struct Plan {
    Request request;  // with its query, metrics and viewpoints filled in
    std::vector<Series> series;
    std::shared_ptr<const Profile> profile;
    std::vector<std::string> runReferences;  // by run of the profile
    std::vector<std::string> warnings;
};

// Throws UsageError if no datafile could answer it, so it can be asked before any is opened.
void checkRequest(const Request& request);

// Throws UsageError or Error.
Plan makePlan(const Model& model, const Request& request);

}  // namespace pca
