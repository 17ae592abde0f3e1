#include "tests/support/recording.h"

#include <algorithm>

#include "tests/support/paths.h"

namespace pca::test {
namespace {

Json ask(const std::string& verb, const std::string& datafile, const Words& options) {
    Words words{pcaPath(), verb, datafile, "--format", "json"};
    words.insert(words.end(), options.begin(), options.end());
    return Json::parse(outputOf({.words = words}));
}

}  // namespace

Command collecting(Command program, const std::string& datafile, const Words& options) {
    Words words{pcaPath(), "collect", "-o", datafile};
    words.insert(words.end(), options.begin(), options.end());
    words.emplace_back("--");
    return launched(std::move(program), words);
}

Report::Report(const std::string& datafile, const Words& options)
    : json_(ask("report", datafile, options)) {}

std::vector<Json> Report::rows(const Keys& keys) const {
    std::vector<Json> rows = json_["rows"].items();
    std::erase_if(rows, [&](const Json& row) {
        return std::ranges::any_of(keys, [&](const auto& key) {
            return !row.has(key.first) || row[key.first].text() != key.second;
        });
    });
    return rows;
}

double Report::sum(const std::string& column, const Keys& keys) const {
    double sum = 0;
    for (const Json& row : rows(keys)) sum += row[column].number();
    return sum;
}

std::vector<Json> runsOf(const std::string& datafile) {
    return ask("runs", datafile, {})["runs"].items();
}

Recording::Recording(const Command& program, const Words& options, const Words& launcher)
    : outcome_(test::run(launched(collecting(program, datafile(), options), launcher))) {}

}  // namespace pca::test
