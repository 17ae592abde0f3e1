#include "analyzer/chart/columns.h"

#include <algorithm>
#include <unordered_map>

#include "analyzer/chart/grid.h"
#include "analyzer/query/selection.h"
#include "common/base/error.h"

namespace pca {

Plan planColumns(const Model& model, const Request& request) {
    if (request.viewpoints.size() > 1)
        throw UsageError("an X histogram has one viewpoint; --chart 2d takes two");
    Plan plan = makePlan(model, request);
    plan.timeBins = usualBinsOf(request);
    return plan;
}

void addEmptyRow(Chart& chart, const std::shared_ptr<const Key>& key) {
    Row& empty = chart.rows.emplace_back();
    empty.keys = {key};
    empty.amounts.resize(1);
    for (const Column& column : chart.columns)
        empty.cells.push_back(column.kind == Column::Kind::name ? key->label : "");
}

void arrangeColumns(Selection& selection, Chart& chart) {
    // The heading tells of what was not instrumented, which has rows but no amounts.
    std::erase_if(chart.rows, [](const Row& row) { return row.keys[0]->filters.empty(); });
    const Viewpoint viewpoint = chart.request.viewpoints[0];
    if (chart.request.sort != Sort::automatic || !isScale(selection, viewpoint) ||
        chart.rows.empty())
        return;

    const Key* hottest = chart.hottestRow ? chart.rows[*chart.hottestRow].keys[0].get() : nullptr;
    std::unordered_map<const Key*, Row> rowOf;
    for (Row& row : chart.rows) {
        const Key* key = row.keys[0].get();
        rowOf.emplace(key, std::move(row));
    }
    chart.rows.clear();
    const bool showsEmpty = viewpoint != Viewpoint::block && viewpoint != Viewpoint::address &&
                            !chart.request.top && !chart.request.minPercent;
    for (Item item = 0; !rowOf.empty(); ++item) {
        const std::shared_ptr<const Key> key = selection.keyOf(viewpoint, item);
        if (key.get() == hottest) chart.hottestRow = chart.rows.size();
        if (auto found = rowOf.extract(key.get())) {
            chart.rows.push_back(std::move(found.mapped()));
        } else if (showsEmpty && !chart.rows.empty()) {
            addEmptyRow(chart, key);
        }
    }
}

}  // namespace pca
