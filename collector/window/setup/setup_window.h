// The window "PCA Setup": its start page and three steps, and the way from one to the next.
#pragma once

#include "collector/window/setup/instrumentation_page.h"
#include "collector/window/setup/measurement_page.h"
#include "collector/window/setup/start_page.h"
#include "collector/window/setup/tool_page.h"
#include "common/motif/command_bar.h"

namespace pca {

class SetupWindow {
public:
    SetupWindow(const Application& application, Measurement& measurement, SetupListener collector);
    SetupWindow(const SetupWindow&) = delete;
    SetupWindow& operator=(const SetupWindow&) = delete;

    void open();
    void show();    // after any change of the measurement
    void resume();  // after it was replaced: goes to the step where it was left

private:
    enum Page { start, setup, instrumentation, measurement };

    void goTo(Page page);
    void chooseTab(const XmRowColumnCallbackStruct& entry);
    bool canGoTo(Page page) const;
    Page neighbour(int direction) const;
    void back() { goTo(neighbour(-1)); }
    void proceed() { goTo(neighbour(1)); }
    void startNew();
    void load(const Job& job);
    void close() const { XtUnmanageChild(context_.window); }
    void help() const;
    std::string commandLine() const;

    SetupContext context_;
    JobBoard board_;
    StartPage startPage_;
    ToolPage toolPage_;
    InstrumentationPage instrumentationPage_;
    MeasurementPage measurementPage_;
    CommandBar commandBar_;
    Page page_ = start;
};

}  // namespace pca
