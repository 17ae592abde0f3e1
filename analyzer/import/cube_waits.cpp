#include "analyzer/import/cube_waits.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "analyzer/model/balance_points.h"

namespace pca {
namespace {

bool isWaitingLoop(const Region& region) {
    return region.name == "MPID_Progress_wait" || region.name == "MPIDI_CH3I_Progress" ||
           region.name == "MPIDI_CRAY_Progress_wait";
}

bool canWait(const Region& region) {
    constexpr auto beginnings = std::to_array<std::string_view>(
        {"Allgather", "Allreduce",  "Alltoall",  "Barrier",  "Bcast",  "Cart_create", "Comm_create",
         "Comm_dup",  "Comm_split", "Exscan",    "Finalize", "Gather", "Init",        "Mprobe",
         "Neighbor_", "Probe",      "Recv",      "Reduce",   "Scan",   "Scatter",     "Send",
         "Ssend",     "Wait",       "Win_fence", "Win_wait"});
    if (!region.isMpiFunction()) return false;
    const std::string_view name = std::string_view(region.name).substr(4);
    return !name.ends_with("_init") && !name.ends_with("_local") && !name.ends_with("ized") &&
           std::ranges::any_of(beginnings, [&](auto start) { return name.starts_with(start); });
}

CubeRows timeInWaitingLoops(const CubeTimes& times) {
    const std::vector<CubeAnchor::Node>& nodes = times.anchor.nodes;
    CubeRows waits(nodes.size());
    std::vector<bool> isInLoop(nodes.size());
    for (std::size_t node = 0; node < nodes.size(); ++node) {
        isInLoop[node] = isWaitingLoop(times.anchor.regions[nodes[node].region]) ||
                         (nodes[node].parent != noIndex && isInLoop[nodes[node].parent]);
        if (isInLoop[node]) waits[node] = times.time[node];
    }
    return waits;
}

CubeRows timeBeyondQuickest(const CubeTimes& times) {
    const std::vector<CubeAnchor::Node>& nodes = times.anchor.nodes;
    CubeRows waits(nodes.size());
    for (std::size_t node = 0; node < nodes.size(); ++node) {
        if (!canWait(times.anchor.regions[nodes[node].region])) continue;
        const auto visitsOf = [&](const CubeCell& cell) {
            if (times.visits.empty()) return 1.0;
            const auto& row = times.visits[node];
            const auto found = std::ranges::lower_bound(row, cell.column, {}, &CubeCell::column);
            return found != row.end() && found->column == cell.column ? std::max(found->value, 1.0)
                                                                      : 1;
        };
        double quickest = HUGE_VAL;
        for (const CubeCell& cell : times.time[node])
            quickest = std::min(quickest, cell.value / visitsOf(cell));
        if (!times.quickest.empty() && !times.visits.empty()) {
            for (const CubeCell& cell : times.quickest[node])
                quickest = std::min(quickest, cell.value);
        }
        for (const CubeCell& cell : times.time[node]) {
            const double wait = cell.value - visitsOf(cell) * std::max(quickest, 0.0);
            if (wait > 1e-12 * std::abs(cell.value)) waits[node].push_back({cell.column, wait});
        }
    }
    return waits;
}

// By node, the one that is blamed for a wait there.
std::vector<Node> balancePointsOf(const CubeTimes& times) {
    Places places;
    places.images = {{"program"}, {std::string(mpiWrapperName)}};
    for (const Region& region : times.anchor.regions) {
        const std::uint32_t routine = places.sites.size();
        places.sites.push_back({.image = region.isMpiFunction() ? 1U : 0U, .routine = routine});
    }
    StackTree stacks;
    std::vector<RankTime> byRank;
    for (const CubeAnchor::Node& node : times.anchor.nodes) {
        for (const CubeCell& cell : times.time[stacks.size()]) {
            const std::uint32_t rank = times.rankOfColumn[cell.column];
            if (rank != noIndex) byRank.push_back({stacks.size(), rank, cell.value});
        }
        stacks.depth.push_back(node.parent == noIndex ? 0 : stacks.depth[node.parent] + 1);
        stacks.parent.push_back(node.parent);
        stacks.site.push_back(node.region);
    }
    return findBalancePoints(stacks, places, std::move(byRank));
}

CubeRows blamed(const CubeTimes& times, const CubeRows& waits) {
    CubeRows rows(waits.size());
    if (std::ranges::all_of(waits, &CubeRows::value_type::empty)) return rows;
    const std::vector<Node> points = balancePointsOf(times);
    for (std::size_t node = 0; node < waits.size(); ++node)
        std::ranges::copy(waits[node], std::back_inserter(rows[points[node]]));
    RowSum sum(times.anchor.locations.size());
    for (std::vector<CubeCell>& row : rows) {
        sum.add(row);
        row = sum.take();
    }
    return rows;
}

}  // namespace

void deriveWaits(const CubeTimes& times,
                 const std::function<void(CubeMetric, const CubeRows&)>& take) {
    const bool isMeasured = std::ranges::any_of(times.anchor.nodes, [&](const auto& node) {
        return isWaitingLoop(times.anchor.regions[node.region]);
    });
    const auto metric = [&](const char* name, const char* title, const char* description) {
        return CubeMetric{0,           name,           title, "seconds",
                          description, Combining::sum, false, !isMeasured};
    };
    CubeRows rows = isMeasured ? timeInWaitingLoops(times) : timeBeyondQuickest(times);
    take(metric("idleness", "Idleness", "Time in MPI, waiting for another rank"), rows);
    take(metric("imbalance", "Imbalance",
                "Idleness, blamed on the nearest caller that takes all ranks equally long"),
         blamed(times, rows));
    RowSum sum(times.anchor.locations.size());
    for (std::size_t node = 0; node < rows.size(); ++node) {
        sum.add(times.time[node]);
        sum.add(rows[node], -1);
        rows[node] = sum.take();
    }
    take(metric("work", "Work", "Time, less idleness"), rows);
}

}  // namespace pca
