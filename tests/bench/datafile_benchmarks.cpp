// Whether datafiles stay quick to use as they grow.
#include <algorithm>
#include <random>

#include "common/datafile/reader.h"
#include "common/datafile/writer.h"
#include "tests/bench/benchmarks.h"
#include "tests/bench/timing.h"

namespace pca::bench {
namespace {

// Draws them from the slices that the file's one run already has.
void addSlices(const std::string& datafile, std::size_t count) {
    const DatafileReader reader(datafile);
    const auto frame = std::ranges::find(reader.frames(), FrameKind::timeSlices, &FrameEntry::kind);
    const TimeSlices real = reader.read<TimeSlices>(*frame).value();
    DatafileWriter writer(datafile);
    std::mt19937 random(1);
    Microseconds now = 0;
    constexpr std::size_t slicesInRecord = 100'000;
    for (std::size_t added = 0; added < count; added += slicesInRecord) {
        TimeSlices slices;
        while (slices.end.size() < slicesInRecord) {
            const std::size_t i = random() % real.end.size();
            slices.thread.push_back(real.thread[i]);
            slices.end.push_back(now += real.duration[i]);
            slices.duration.push_back(real.duration[i]);
            slices.stack.push_back(real.stack[i]);
            slices.state.push_back(real.state[i]);
            slices.service.push_back(real.service[i]);
            slices.samples.push_back(real.samples[i]);
        }
        writer.append(RunId{frame->owner}, slices);
    }
}

Figure appendingToManyRuns(Workbench& bench) {
    const test::Command program = bench.duktape(0.05);
    const std::string datafile = bench.scratch().path("many.pca");
    const test::Words append = bench.pca().recorder(datafile);

    // The tenth run stands for the rest: like them, it adds names for a few new addresses only.
    std::string runs;
    for (int i = 0; i < 10; ++i) {
        if (i > 0) runs = test::readFile(datafile);
        succeed(test::launched(program, append));
    }
    const std::string tenth = test::readFile(datafile).substr(runs.size());
    for (int i = 9; i < 5000; ++i) runs += tenth;
    test::writeFile(datafile, runs);

    const std::vector<double> medians = interleavedMedians(
        5, {[&] { return succeed(test::launched(program, append)).wallSeconds * 1000; },
            [&] { return succeed(bench.recording(bench.pca(), program)).wallSeconds * 1000; }});
    return {"A short run, appended to 5,000 others", "ms", medians[0], {{"new file", medians[1]}}};
}

Figure reportOnManySlices(Workbench& bench) {
    const test::Command program = bench.duktape(1);
    succeed(bench.recording(bench.pca(), program));
    addSlices(bench.outputOf(bench.pca()), 10'000'000);
    const Measurement report = [&] {
        return succeed(bench.reporting(bench.pca(), program)).wallSeconds;
    };
    return {"Report on 10 million samples", "s", interleavedMedians(3, {report}).front()};
}

}  // namespace

Figures largeDatafiles(Workbench& bench) {
    return {appendingToManyRuns(bench), reportOnManySlices(bench)};
}

}  // namespace pca::bench
