// The commands that read a datafile, with options at random.

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "analyzer/model/model.h"
#include "cli/commands.h"
#include "common/base/shell_quote.h"
#include "common/catalog/queries.h"
#include "tests/fuzz/target.h"

namespace pca::test {
namespace {

using Words = std::vector<std::string>;

struct Call {
    std::string_view name;
    int (*run)(CommandLine&);
    Words words;
};

Call callOn(const std::string& file, const Query& query, Dice& dice) {
    const std::string format = "--format=" + dice.word({"histogram", "table", "csv", "json"});
    const std::string element = dice.word({"*", "main", "work", "a.c", "*.c", "a.c:3-12"});
    const std::string chart = dice.word({"histogram", "table", "source", "tree", "callers", "flame",
                                         "timeline", "timeline", "2d", "x-histogram", "list"});
    const std::string to = query.name == "coverage"
                               ? dice.word({"lcov", "cobertura", "html"})
                               : dice.word({"folded", "pprof", "callgrind", "chrome"});
    const std::string compared = dice.word({format, "--source", "--tree", "--neighbours"});
    switch (dice.below(14)) {
        case 0: return {"source", runSource, {file, format}};
        case 1: return {"source", runSource, {file, element, format}};
        case 2: return {"tree", runTree, {file, dice.word({format, "--callers"})}};
        case 3: return {"callers", runCallers, {file, format}};
        case 4: return {"list", runList, {file, format}};
        case 5: return {"diff", runDiff, {file + ":1", file, compared}};
        case 6:
        case 7: return {"export", runExport, {file, "--to", to}};
        case 8:
        case 9: return {"export", runExport, {file, "--to=svg", "--chart", chart}};
        default: return {"report", runReport, {file, format}};
    }
}

void addOptions(Call& call, const Query& query, Dice& dice) {
    const std::vector<Viewpoint> viewpoints = viewpointsOf(query);
    const auto viewpoint = [&] { return std::string(infoOf(dice.among(viewpoints)).name); };
    const auto metric = [&] {
        return query.isImported() ? dice.word({"time", "visits", "min_time", "imbalance"})
                                  : std::string(dice.among(query.metrics).name);
    };
    const auto sometimes = [&](std::size_t rarity, const char* option, const std::string& value) {
        if (dice.oneIn(rarity)) call.words.insert(call.words.end(), {option, value});
    };
    sometimes(1, "-q", std::string(query.name));
    const bool hasRows = call.name == "report" || call.words.back() == "2d";
    sometimes(hasRows ? 1 : 4, "--by", viewpoint());
    sometimes(hasRows ? 3 : 12, "--by", viewpoint());
    sometimes(2, "--metric", metric());
    sometimes(8, "--metric", metric());
    sometimes(3, "--run", "all");
    sometimes(6, "--where", viewpoint() + dice.word({"=*", "!=1", "=1", ">1", "<0.01"}));
    sometimes(12, "--where", "stack=main");
    sometimes(8, "--charge", dice.word({"innermost", "own-code"}));
    sometimes(12, "--up", "1");
    sometimes(8, "--min", dice.word({"0", "10"}));
    if (query.name == "coverage")
        sometimes(2, "--points", dice.word({"routines", "codepaths", "branches"}));
    if (query.isOfMpi())
        sometimes(3, "--operator", dice.word({"maximum", "minimum", "average", "fair"}));
}

void run(const Call& call) {
    static const bool isShown = std::getenv("FUZZ_SHOW") != nullptr;
    if (isShown) fmt::print(stderr, "pca {} {}\n", call.name, shellLine(call.words));
    CommandLine line("", call.words);
    allowingError([&] { call.run(line); });
}

}  // namespace

void askOfEachQuery(const std::string& datafile, Dice& dice) {
    if (dice.oneIn(8)) run({"runs", runRuns, {datafile, "--format", dice.word({"table", "json"})}});
    if (dice.oneIn(16)) {
        std::remove("merged.pca");
        run({"merge", runMerge, {datafile, "-o", "merged.pca"}});
    }
    const Model model({datafile});
    for (const Query& query : queries()) {
        if (std::ranges::none_of(model.runs(), [&](const Run& run) { return run.has(query.name); }))
            continue;
        Call call = callOn(datafile, query, dice);
        addOptions(call, query, dice);
        run(call);
    }
}

}  // namespace pca::test
