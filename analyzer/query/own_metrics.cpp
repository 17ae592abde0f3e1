#include "analyzer/query/own_metrics.h"

#include <fmt/core.h>

#include <ranges>
#include <set>

#include "analyzer/model/cube_facts.h"
#include "analyzer/query/filtering.h"
#include "analyzer/query/plan.h"
#include "common/base/error.h"

namespace pca {

std::vector<const Metric*> metricsOf(const Query& query, const Model* model,
                                     const Request& request) {
    std::vector<const OwnMetric*> own;
    if (model != nullptr && query.isImported()) {
        std::set<const Run*> asked;
        for (const std::string& text : request.runs) {
            try {
                for (const Run* run : model->runsCalled(text)) asked.insert(run);
            } catch (const Error&) {
                // A plan tells of that; a menu may ask while its run is gone.
                continue;
            }
        }
        // Otherwise a chart has the newest of each file.
        const bool takesAll = !filtersOn(Viewpoint::run, request).empty();
        std::set<std::size_t> files;
        for (const Run& run : std::views::reverse(model->runs())) {
            if (!run.has(query.name)) continue;
            if (asked.empty() ? files.insert(run.file).second || takesAll : asked.contains(&run))
                addOwnMetrics(model->fileOf(run), run.id, own);
        }
    }
    std::vector<const Metric*> metrics;
    for (const OwnMetric* each : own) metrics.push_back(&each->metric);
    if (!own.empty()) return metrics;
    for (const Metric& metric : query.metrics) metrics.push_back(&metric);
    return metrics;
}

std::string spellingOf(std::string_view query, std::string_view metric) {
    return metric.find(':') == std::string_view::npos ? std::string(metric)
                                                      : fmt::format("{}:{}", query, metric);
}

void noteOwnMetrics(Plan& plan) {
    bool isEstimated = false;
    for (const Series& series : plan.series) {
        for (std::size_t i = 0; i < series.hasRun.size(); ++i) {
            if (!series.query->isImported() || !series.hasRun[i]) continue;
            const Run& run = plan.profile->runs[i].run;
            std::vector<const OwnMetric*> own;
            addOwnMetrics(plan.model->fileOf(run), run.id, own);
            const auto found = std::ranges::find_if(
                own, [&](const OwnMetric* each) { return areAlike(each->metric, *series.metric); });
            if (found != own.end()) {
                isEstimated = isEstimated || (*found)->estimated;
            } else {
                plan.warnings.push_back(
                    fmt::format("run {} has no such metric as {}, and adds nothing to it",
                                plan.runReferences[i], series.metric->name));
            }
        }
    }
    if (isEstimated) {
        plan.notes.emplace_back(
            "Waits are estimated, as what MPI calls took beyond the quickest from the same place; "
            "a "
            "trace has them exactly.");
    }
}

}  // namespace pca
