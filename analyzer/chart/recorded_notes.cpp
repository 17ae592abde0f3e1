#include "analyzer/chart/recorded_notes.h"

#include <fmt/core.h>

#include <algorithm>

#include "analyzer/query/readings.h"

namespace pca {
namespace {

void addOnce(std::vector<std::string>& notes, std::string note) {
    if (std::ranges::count(notes, note) == 0) notes.push_back(std::move(note));
}

void noteUnseenTraffic(const Facts& facts, Heading& heading) {
    if (facts.hasIoUring) {
        addOnce(heading.notes, "The program also used io_uring, whose traffic is not listed.");
    }
    const std::vector<std::string>& mapped = facts.mappedFiles;
    if (mapped.empty()) return;
    addOnce(heading.notes,
            fmt::format("The program also used mapped files, whose traffic is not listed: {}{}",
                        mapped.front(),
                        mapped.size() > 1 ? fmt::format(" and {} more", mapped.size() - 1) : ""));
}

void noteIo(const Request& request, const Series& series, Heading& heading) {
    const std::string_view metric = series.metric->name;
    if (metric.find("read") == std::string_view::npos) {
        addOnce(heading.notes, "Buffered output is charged to the line that flushed it.");
    }
    noteUnseenTraffic(*series.facts, heading);
    const bool byFile = uses(request, Viewpoint::file) || uses(request, Viewpoint::fileKey);
    if (series.facts->hasCopies && byFile && (metric == "calls" || metric == "time")) {
        addOnce(
            heading.notes,
            "A copy's call and time count for the file written; --metric reads shows the other.");
    }
    if (uses(request, Viewpoint::block) && !metric.starts_with("bytes")) {
        addOnce(heading.notes,
                "A transfer counts at its first block; only bytes are shared among all that it "
                "spans.");
    }
}

void noteFaults(const Request& request, const Series& series, Heading& heading) {
    if (!series.facts->whySampled) return;
    const bool wantsAddresses =
        uses(request, Viewpoint::address) || uses(request, Viewpoint::region);
    addOnce(wantsAddresses ? heading.warnings : heading.notes,
            fmt::format("{} places of faults are sampled, and have no addresses: {}",
                        wantsAddresses ? "the" : "The total is exact, but the",
                        *series.facts->whySampled));
}

void noteWideRows(const Request& request, const Series& series, Heading& heading) {
    if (series.facts->rangeWidth == 1) return;
    const bool ofBlocks = series.reading == Reading::io;
    const Viewpoint viewpoint = ofBlocks ? Viewpoint::block : Viewpoint::address;
    if (std::ranges::count(request.viewpoints, viewpoint) == 0) return;
    addOnce(heading.notes,
            fmt::format("There are so many {0} that a row holds {1}; --where {2}=FIRST-LAST shows "
                        "fewer, and singly.",
                        ofBlocks ? "blocks" : "pages", series.facts->rangeWidth,
                        infoOf(viewpoint).name));
}

}  // namespace

void noteRecorded(const Plan& plan, Heading& heading) {
    for (std::size_t i = 0; i < plan.series.size(); ++i) {
        const Series& series = plan.series[i];
        if (series.reading == Reading::io) noteIo(plan.request, series, heading);
        if (series.reading == Reading::faults) noteFaults(plan.request, series, heading);
        if (series.reading == Reading::switches && heading.totals[i].samples > 0) {
            addOnce(heading.notes,
                    "The total is exact. Switches outside system calls are placed by sampling.");
        }
        noteWideRows(plan.request, series, heading);
    }
}

}  // namespace pca
