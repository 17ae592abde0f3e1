#include "analyzer/window/metrics_dialog.h"

#include <fmt/core.h>

#include <algorithm>

#include "analyzer/query/own_metrics.h"
#include "analyzer/query/plan.h"
#include "common/base/error.h"
#include "common/motif/widgets.h"

namespace pca {
namespace {

std::vector<std::string> qualifiedMetrics(const Request& request) {
    std::vector<std::string> names;
    for (const std::string& name : request.metrics) {
        names.push_back(name.find(':') == std::string::npos ? request.query + ":" + name : name);
    }
    return names;
}

}  // namespace

MetricsDialog::MetricsDialog(const Application& application, Exploration& exploration)
    : SettingsDialog(application, "metricsDialog", [] {}),
      exploration_(exploration),
      list_(child(dialog(), "metricList")) {
    focusFirstOn(list_.widget());
}

void MetricsDialog::load() {
    const std::vector<std::string> shown = qualifiedMetrics(exploration_.request());
    std::vector<std::string> items;
    std::vector<std::size_t> picked;
    listed_.clear();
    for (const Query& query : queries()) {
        if (!hasData(exploration_.model(), query.name)) continue;
        for (const Metric* metric :
             metricsOf(query, exploration_.model(), exploration_.request())) {
            const std::string name = fmt::format("{}:{}", query.name, metric->name);
            if (std::ranges::count(shown, name) > 0) picked.push_back(items.size());
            items.push_back(fmt::format("{}  ({})", metric->title, name));
            listed_.push_back(name);
        }
    }
    list_.fill(items, picked);
}

void MetricsDialog::store() {
    std::vector<std::string> names;
    for (const std::size_t index : list_.picked()) names.push_back(listed_.at(index));
    if (names.empty()) throw Error("Choose at least one metric.");
    // The first sorts the rows, so it stays the first.
    Request request = exploration_.wanted().request;
    const auto first = std::ranges::find(names, qualifiedMetrics(request).at(0));
    if (first != names.end()) std::rotate(names.begin(), first, first + 1);

    request.metrics = names;
    request.query = names.front().substr(0, names.front().find(':'));
    const std::vector<const Query*> used = queriesOf(request);
    if (std::ranges::count(used, Method::covered, &Query::method) == 0) request.points.reset();
    if (std::ranges::count(used, used.front()) < std::ssize(used)) request.runs.clear();
    if (names.size() > 1 && request.kind == ChartKind::histogram) request.kind = ChartKind::table;
    checkRequest(request);
    exploration_.take(stepRequesting(exploration_.wanted(), request));
}

}  // namespace pca
