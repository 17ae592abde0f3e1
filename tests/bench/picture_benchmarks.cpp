// The flame graph, the timeline and the two-dimensional chart of 10 million events on 100,000
// stacks: making each, and then drawing it again, as the window does to scroll, zoom or search.
#include "analyzer/chart/drawings.h"
#include "analyzer/draw/picture.h"
#include "analyzer/model/model.h"
#include "tests/bench/benchmarks.h"
#include "tests/bench/drawing_time.h"
#include "tests/bench/many_events.h"
#include "tests/bench/timing.h"
#include "tests/support/paths.h"

namespace pca::bench {

Figures picturesOfManyEvents(Workbench& bench) {
    const std::string path = bench.scratch().path("pictures.pca");
    writeManyEvents(path, "cpu");
    Figures figures;
    for (const Choice<Drawing>& choice : drawingChoices()) {
        const test::Outcome saved = succeed({{test::pcaPath(), "export", path, "--chart",
                                              std::string(choice.name), "--to", "png"}});
        const std::string name(choice.name);
        figures.push_back({"10 million events to PNG, " + name, "s", saved.wallSeconds});
        figures.push_back(
            {"  its memory", "MB", static_cast<double>(saved.peakKilobytes) / 1024, {}, 1024});
    }
    const Model model({path});
    makeChart(model, {});
    for (const Choice<Drawing>& choice : drawingChoices()) {
        Chart chart;
        std::unique_ptr<Picture> picture;
        const double making = secondsOf([&] {
            chart = makeChart(model, asDrawing({}, choice.value));
            picture = makePicture(chart);
        });
        figures.push_back(
            {"From the histogram to " + std::string(choice.name), "s", making, {}, 1});
        figures.push_back(
            {"  drawing it, or scrolling", "s", secondsToDraw(*picture, {}), {}, 0.1});
        figures.push_back({"  searching it", "s", secondsToDraw(*picture, {"f7"}), {}, 0.1});
        if (choice.value != Drawing::flame) continue;
        figures.push_back({"  zooming it", "s", secondsToDraw(*picture, {"f7", 2}), {}, 0.1});
    }
    return figures;
}

}  // namespace pca::bench
