#include "common/catalog/queries.h"

#include <algorithm>
#include <array>

#include "common/catalog/row_named.h"

namespace pca {
namespace {

constexpr auto cpuMetrics = std::to_array<Metric>({
    {"time", "Process time", secondsUnit, "sum", "Time on a processor"},
    {"user", "User time", secondsUnit, "sum", "Time on a processor, in the program's code"},
    {"system", "System time", secondsUnit, "sum", "Time on a processor, in the kernel"},
});
constexpr std::array cpuAttributes{Viewpoint::service};

constexpr auto elapsedMetrics = std::to_array<Metric>({
    {"time", "Elapsed time", secondsUnit, "sum", "Time on the clock, added over all threads"},
});
constexpr std::array elapsedAttributes{Viewpoint::state, Viewpoint::service, Viewpoint::activity};

constexpr auto table = std::to_array<Query>({
    {"cpu", "Process time", cpuMetrics, cpuAttributes, Charge::innermost,
     "Where the program uses a processor"},
    {"elapsed", "Elapsed time", elapsedMetrics, elapsedAttributes, Charge::ownCode,
     "Where each thread spends its life, whether running, waiting or blocked"},
});

}  // namespace

std::span<const Query> queries() {
    return table;
}

const Query& queryNamed(std::string_view name) {
    return rowNamed(table, name, "query");
}

bool hasViewpoint(const Query& query, Viewpoint viewpoint) {
    return infoOf(viewpoint).basis != Basis::attribute ||
           std::ranges::count(query.attributes, viewpoint) > 0;
}

std::vector<Viewpoint> viewpointsOf(const Query& query) {
    std::vector<Viewpoint> found;
    for (const ViewpointInfo& info : viewpoints()) {
        if (info.id != Viewpoint::stack && hasViewpoint(query, info.id)) found.push_back(info.id);
    }
    return found;
}

}  // namespace pca
