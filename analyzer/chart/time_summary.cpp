#include "analyzer/chart/time_summary.h"

#include <fmt/core.h>

#include <algorithm>

#include "analyzer/chart/number_text.h"
#include "common/base/counted.h"

namespace pca {
namespace {

// Shares of the wall time.
constexpr double mostly = 0.75;
constexpr double hardly = 0.25;

// A shorter run is mostly its own start and end.
constexpr double shortestJudged = 50'000;  // microseconds

struct Summary {
    double wall = 0;
    StateTimes times;
    bool hasStates = true;  // every run collected `elapsed`
};

Summary sumOf(const Profile& profile) {
    Summary sum;
    for (const ProfiledRun& run : profile.runs) {
        if (!run.run.has("cpu") && !run.run.has("elapsed")) continue;
        sum.wall += static_cast<double>(run.wallTime());
        sum.hasStates = sum.hasStates && run.run.has("elapsed");
        sum.times.running += run.times.running;
        sum.times.waiting += run.times.waiting;
        sum.times.blocked += run.times.blocked;
        sum.times.idleWaiting += run.times.idleWaiting;
        sum.times.idleBlocked += run.times.idleBlocked;
        sum.times.idleThreads += run.times.idleThreads;
        for (const auto& [service, time] : run.times.blockedByService) {
            sum.times.blockedByService[service] += time;
        }
    }
    return sum;
}

double seconds(double microseconds) {
    return microseconds / secondsUnit.stored;
}

// It goes by the wall time, since four threads that share one lock are each blocked for three
// quarters of their lives, and yet keep a processor busy.
std::string verdictOn(const Summary& sum) {
    const StateTimes& times = sum.times;
    const double processors = times.running / sum.wall;
    const double wanted = (times.running + times.waiting) / sum.wall;
    if (wanted >= mostly) {
        return fmt::format("Bound by computing, on {:.1f} processors{}.", processors,
                           times.waiting > hardly * times.running ? "; it waited for more" : "");
    }
    const auto chief = std::ranges::max_element(times.blockedByService, {},
                                                [](const auto& entry) { return entry.second; });
    const bool named = chief != times.blockedByService.end() && !chief->first.starts_with('(');
    return fmt::format(
        "Bound {}{}.",
        wanted > hardly ? "partly by computing and partly by waiting" : "by I/O or other waits",
        named ? ", chiefly in " + chief->first : "");
}

}  // namespace

bool isTraced(const Plan& plan) {
    return std::ranges::all_of(plan.profile->runs, [](const ProfiledRun& run) {
        return run.run.has("mpi") && run.run.start.elapsedInterval == 0;
    });
}

void summarizeTime(const Plan& plan, const std::vector<GrandTotal>& totals, Heading& heading) {
    const Summary sum = sumOf(*plan.profile);
    const StateTimes& times = sum.times;
    const std::string wall = "Wall time " + timeText(seconds(sum.wall));
    heading.times = {{"wall-time", seconds(sum.wall)}, {"running", seconds(times.running)}};
    if (!sum.hasStates) {
        heading.notes.push_back(fmt::format(
            "{}, running for {} of it. Collect elapsed too, to see waiting and blocked time.", wall,
            percentText(sum.wall > 0 ? times.running / sum.wall : 0)));
        return;
    }
    heading.times.push_back({"waiting", seconds(times.waiting + times.idleWaiting)});
    heading.times.push_back({"blocked", seconds(times.blocked + times.idleBlocked)});
    heading.times.push_back({"idle", seconds(times.idleWaiting + times.idleBlocked)});
    heading.times.push_back({"idle-threads", static_cast<std::int64_t>(times.idleThreads)});

    const double busy = times.running + times.waiting + times.blocked;
    if (busy <= 0 || sum.wall <= 0 || isTraced(plan)) {
        heading.notes.push_back(wall);
        return;
    }
    heading.notes.push_back(fmt::format(
        "{}: running {}, waiting {}, blocked {}{}", wall, percentText(times.running / busy),
        percentText(times.waiting / busy), percentText(times.blocked / busy),
        times.idleThreads > 0 ? "; " + counted(times.idleThreads, "thread") + " idle" : ""));
    if (sum.wall >= shortestJudged) heading.notes.push_back(verdictOn(sum));

    const Tally& shown = totals.front().tally;
    if (shown.idle > 0 && shown.busy() > 0) {
        heading.notes.push_back(
            fmt::format("{} of the total is idle threads'; --where activity=busy leaves it out.",
                        percentText(shown.idle / shown.value)));
    }
}

}  // namespace pca
