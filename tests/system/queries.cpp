#include "tests/system/queries.h"

namespace pca::test {

Words Query::options() const {
    Words words{"-q", collected};
    words.insert(words.end(), more.begin(), more.end());
    return words;
}

bool Query::has(const std::string& query) const {
    return ("," + collected + ",").find("," + query + ",") != std::string::npos;
}

std::vector<Query> querySets() {
    return {{"time", "cpu,elapsed", {"--interval", "4"}},
            {"exact", "counts,coverage,calls"},
            {"recorded", "services,io,faults,tasks"}};
}

std::vector<Query> singleQueries() {
    std::vector<Query> queries{{"cpu each ms", "cpu", {"--interval", "1"}},
                               {"routines", "counts", {"--range", "routines"}}};
    for (const std::string query :
         {"counts", "services", "coverage", "io", "calls", "faults", "tasks"}) {
        queries.push_back({query + " alone", query});
    }
    return queries;
}

}  // namespace pca::test
