// How soon the Analyzer's engine has a chart of 10 million events on 100,000 distinct stacks: the
// first, and those that follow it from the same model.
#include <fmt/core.h>

#include <chrono>

#include "analyzer/chart/chart.h"
#include "analyzer/model/model.h"
#include "tests/bench/benchmarks.h"
#include "tests/bench/many_events.h"
#include "tests/bench/timing.h"
#include "tests/support/paths.h"

namespace pca::bench {
namespace {

double secondsFor(const Model& model, const Request& request) {
    const auto start = std::chrono::steady_clock::now();
    makeChart(model, request);
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

Request by(Viewpoint viewpoint, const std::string& filter = "") {
    Request request;
    request.viewpoints = {viewpoint};
    if (!filter.empty()) request.filters = {parseFilter(filter)};
    return request;
}

void measure(const std::string& path, const std::string& query, Figures& figures) {
    const Measurement first = [&] { return secondsFor(Model({path}), {}); };
    figures.push_back({"First chart of 10 million events, " + query,
                       "s",
                       interleavedMedians(3, {first}).front(),
                       {},
                       1});

    const Model model({path});
    Request sorted;
    sorted.sort = Sort::inclusive;
    for (const auto& step :
         {std::pair("a zoom", by(Viewpoint::line, "routine=f7")), std::pair("a sort", sorted),
          std::pair("another viewpoint", by(Viewpoint::thread)),
          std::pair("a filter", by(Viewpoint::routine, "thread=t2"))}) {
        secondsFor(model, {});
        const Measurement later = [&] { return secondsFor(model, step.second); };
        figures.push_back({fmt::format("  then {}", step.first), "s", later(), {}, 0.1});
    }
    figures.push_back(
        {"  then a filter by time", "s", secondsFor(model, by(Viewpoint::routine, "time<5000"))});
    figures.push_back(
        {"  and another", "s", secondsFor(model, by(Viewpoint::routine, "time<2000"))});
}

}  // namespace

Figures chartsOfManyEvents(Workbench& bench) {
    const auto pathOf = [&](const std::string& query) {
        return bench.scratch().path(query + "-events.pca");
    };
    Figures figures;
    // These come first, since a child's peak would include what this process held when it forked.
    for (const std::string query : {"cpu", "services"}) {
        writeManyEvents(pathOf(query), query);
        const test::Outcome report =
            succeed({{test::pcaPath(), "report", pathOf(query), "--by", "time,routine"}});
        figures.push_back({"Memory for 10 million events, " + query,
                           "MB",
                           static_cast<double>(report.peakKilobytes) / 1024,
                           {},
                           1024});
    }
    for (const std::string query : {"cpu", "services"}) measure(pathOf(query), query, figures);
    return figures;
}

}  // namespace pca::bench
