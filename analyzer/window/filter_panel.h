// The stack of filters, with a button for each that removes it, and the search field.
#pragma once

#include "analyzer/window/filter_dialog.h"

namespace pca {

class FilterPanel {
public:
    // `leaveSearch` gives the keyboard back to the chart.
    FilterPanel(const Application& application, Widget window, Exploration& exploration,
                std::function<void()> leaveSearch);
    FilterPanel(const FilterPanel&) = delete;
    FilterPanel& operator=(const FilterPanel&) = delete;

private:
    void showFilters();
    void showSearch();
    void removeFilter(const XmRowColumnCallbackStruct& entry);
    void editFilters();
    void startSearch();
    void search();
    void takeKey(const XEvent& event);

    const Application& application_;
    Widget window_;
    Exploration& exploration_;
    std::function<void()> leaveSearch_;
    std::vector<Widget> buttons_;
    std::vector<Filter> shown_;  // by button
    TextField search_;
    bool isShowingSearch_ = false;
    std::optional<FilterDialog> dialog_;
};

}  // namespace pca
