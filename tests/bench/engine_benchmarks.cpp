// How soon the Analyzer's engine has a chart of 10 million events on 100,000 distinct stacks: the
// first, and those that follow it from the same model.
#include <fmt/core.h>

#include <chrono>
#include <random>

#include "analyzer/chart/chart.h"
#include "analyzer/model/model.h"
#include "common/datafile/writer.h"
#include "tests/bench/benchmarks.h"
#include "tests/bench/timing.h"
#include "tests/support/made_run.h"
#include "tests/support/paths.h"

namespace pca::bench {
namespace {

constexpr std::size_t stackCount = 100'000;
constexpr std::size_t eventCount = 10'000'000;
constexpr std::size_t eventsInRecord = 100'000;
constexpr std::uint32_t threadCount = 4;

// A tree of 2,000 routines with five lines each, whose stacks are some 20 frames deep.
test::MadeRun runWithStacks(std::mt19937& random) {
    std::vector<std::string> lines;
    for (int line = 0; line < 10'000; ++line) {
        lines.push_back(fmt::format("1 f{}@/src/m{}.c:{} | thread={}", line / 5, line / 100,
                                    line % 100 + 1, line % threadCount + 1));
    }
    test::MadeRun run(lines);
    run.slices = {};
    const Stacks frames = std::exchange(run.stacks, {});
    for (std::size_t node = 0; node < 2 * stackCount; ++node) {
        const std::size_t frame = random() % frames.address.size();
        // The leaves, which are the second half, hang from the first.
        const std::size_t inner = std::min(node, stackCount);
        run.stacks.parent.push_back(inner - random() % (inner * 2 / 3 + 1));
        run.stacks.image.push_back(frames.image[frame]);
        run.stacks.address.push_back(frames.address[frame]);
    }
    return run;
}

// Each event has any of the stacks, in any of the threads, which is the worst for caches and sums.
void writeDatafile(const std::string& path, const std::string& query) {
    std::mt19937 random(1);
    test::MadeRun run = runWithStacks(random);
    run.start.queries = {query};
    run.appendTo(path);
    DatafileWriter writer(path);
    for (Microseconds now = 0; now < eventCount * 1000;) {
        TimeSlices slices;
        SystemCalls calls;
        for (std::size_t i = 0; i < eventsInRecord; ++i) {
            slices.thread.push_back(1 + random() % threadCount);
            slices.end.push_back(now += 1000);
            slices.duration.push_back(3900 + random() % 200);
            slices.stack.push_back(stackCount + 1 + random() % stackCount);
            slices.state.push_back(ThreadState::user);
            slices.service.push_back(noService);
            slices.samples.push_back(1);
            calls.start.push_back(now * 1000);
            calls.service.push_back(slices.stack.back() % 20);
            calls.result.push_back(0);
        }
        calls.thread = slices.thread;
        calls.duration = slices.duration;
        calls.stack = slices.stack;
        if (query == "cpu") writer.append(run.id, slices);
        if (query == "services") writer.append(run.id, calls);
    }
}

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
        writeDatafile(pathOf(query), query);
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
