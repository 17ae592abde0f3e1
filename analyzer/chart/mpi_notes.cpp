#include "analyzer/chart/mpi_notes.h"

#include <fmt/core.h>

#include <set>

#include "analyzer/chart/number_text.h"
#include "analyzer/model/mpi/trace.h"
#include "common/base/counted.h"

namespace pca {
namespace {

void noteRanks(const Profile& profile, const MpiTotals& totals, Heading& heading) {
    std::set<std::uint32_t> ranks;
    for (const Lane& lane : profile.mpi->lanes)
        ranks.insert(profile.processes[profile.threads[lane.thread].process].rank.rank);
    ranks.erase(noRank);
    heading.times.push_back({"ranks", std::ssize(ranks)});
    if (totals.time <= 0) {
        heading.notes.emplace_back("No MPI call was recorded.");
        return;
    }
    heading.notes.push_back(
        fmt::format("{}: {} of the time in MPI, {} idle there, waiting for another rank",
                    counted(ranks.size(), "rank"), percentText(totals.inMpi / totals.time),
                    percentText(totals.idle / totals.time)));
}

}  // namespace

void noteMpi(const Plan& plan, Heading& heading) {
    if (!plan.profile->mpi) return;
    MpiTotals all;
    for (const MpiTotals& run : plan.profile->mpi->totals) {
        all = {all.time + run.time, all.inMpi + run.inMpi, all.idle + run.idle,
               all.unreceived + run.unreceived, all.unsent + run.unsent};
    }
    noteRanks(*plan.profile, all, heading);

    const Series& first = plan.series.front();
    if (first.query->name == "messages" && all.unreceived + all.unsent > 0) {
        heading.notes.push_back(
            fmt::format("Unmatched: {} without a receive, and {} without a send; --by "
                        "send-function,receive-function has their rows.",
                        counted(all.unreceived, "send"), counted(all.unsent, "receive")));
    }
    if (first.query->name != "mpi") return;
    if (first.metric->name == "imbalance") {
        heading.notes.emplace_back(
            "Each wait is blamed on the nearest caller that takes all ranks about equally long.");
    } else if (first.metric->name == "caused-wait") {
        heading.notes.emplace_back(
            "Each wait is charged to the rank that came last, and to what it ran meanwhile.");
    }
    if (heading.totals.front().samples > 0) {
        heading.notes.emplace_back("The total is exact. Time outside MPI is placed by sampling.");
    }
}

}  // namespace pca
