#include "analyzer/window/chart_panel.h"

#include <Xm/ToggleB.h>

#include <array>

#include "analyzer/window/tree_rows.h"
#include "common/motif/callback.h"

namespace pca {
namespace {

template <class Kind>
std::unique_ptr<ChartRows> make(Exploration& exploration, RowView& view) {
    return std::make_unique<Kind>(exploration, view);
}

struct ChartView {
    ChartKind kind;
    const char* button;
    const char* menuItem;
    std::unique_ptr<ChartRows> (*makeRows)(Exploration&, RowView&);
};

constexpr auto chartViews = std::to_array<ChartView>({
    {ChartKind::histogram, "histogram", "histogramItem", make<HistogramRows>},
    {ChartKind::table, "table", "tableItem", make<ChartRows>},
    {ChartKind::source, "source", "sourceItem", make<SourceRows>},
    {ChartKind::tree, "tree", "treeItem", make<TreeRows>},
});

}  // namespace

ChartPanel::ChartPanel(Widget window, Exploration& exploration)
    : window_(window), exploration_(exploration), view_(child(window, "chart")) {
    for (const char* name : {"chartKinds", "viewPane"}) {
        addCallback<&ChartPanel::chooseKind>(child(window, name), entryChosen, *this);
    }
    setResource(child(window, "workArea"), XmNinitialFocus, XtParent(view_.widget()));
    exploration.listen([this](Exploration::Change change) {
        if (change == Exploration::Change::chart) showChart();
    });
}

void ChartPanel::showChart() {
    rows_ = make<ChartRows>(exploration_, view_);
    for (const ChartView& entry : chartViews) {
        const bool current = entry.kind == exploration_.request().kind;
        XmToggleButtonSetState(child(window_, entry.button), current, False);
        const bool fits =
            entry.kind != ChartKind::tree || queryNamed(exploration_.request().query).hasStacks();
        setSensitive(window_, {entry.button, entry.menuItem},
                     exploration_.model() != nullptr && fits);
        if (current && exploration_.chart()) rows_ = entry.makeRows(exploration_, view_);
    }
    view_.show(*rows_);
    if (const auto row = exploration_.selectedRow()) view_.select(rows_->reveal(*row));
}

void ChartPanel::chooseKind(const XmRowColumnCallbackStruct& entry) {
    if (XmIsToggleButton(entry.widget) && !XmToggleButtonGetState(entry.widget)) return;
    const std::string name = XtName(entry.widget);
    for (const ChartView& view : chartViews) {
        if (name == view.button || name == view.menuItem) exploration_.showAs(view.kind);
    }
    focusOn(view_.widget());
}

}  // namespace pca
