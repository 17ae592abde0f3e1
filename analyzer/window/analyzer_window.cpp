#include "analyzer/window/analyzer_window.h"

#include <filesystem>

#include "common/motif/callback.h"
#include "common/motif/detached_process.h"

namespace pca {

AnalyzerWindow::AnalyzerWindow(const Application& application, Widget window,
                               Exploration& exploration)
    : window_(window),
      exploration_(exploration),
      requestPanel_(window, exploration),
      headingPanel_(window, exploration),
      chartPanel_(window, exploration),
      commandBar_(window),
      openDialog_(application, "openDialog",
                  [this](const std::string& path) { exploration_.open({nearPath(path)}); }) {
    onActivate<&AnalyzerWindow::browse>(window, {"openItem"}, *this);
    onActivate<&AnalyzerWindow::openCollector>(window, {"collectorItem"}, *this);
    onActivate<&Exploration::reload>(window, {"reloadItem"}, exploration);
    onActivate<&Exploration::goBack>(window, {"back", "backItem"}, exploration);
    onActivate<&Exploration::goForward>(window, {"forward", "forwardItem"}, exploration);
    onActivate<&Exploration::zoomIn>(window, {"zoomIn", "zoomInItem"}, exploration);
    onActivate<&Exploration::zoomOut>(window, {"zoomOut", "zoomOutItem"}, exploration);
    exploration.listen([this](Exploration::Change) { updateControls(); });
}

void AnalyzerWindow::updateControls() {
    const Model* model = exploration_.model();
    setSensitive(window_, {"reloadItem"}, model != nullptr);
    setSensitive(window_, {"back", "backItem"}, exploration_.canGoBack());
    setSensitive(window_, {"forward", "forwardItem"}, exploration_.canGoForward());
    setSensitive(window_, {"zoomIn", "zoomInItem"}, exploration_.canZoomIn());
    setSensitive(window_, {"zoomOut", "zoomOutItem"}, exploration_.canZoomOut());
    const Chart* chart = exploration_.chart();
    commandBar_.show(chart ? commandLineOf(chart->request, model->paths()) : "");
}

void AnalyzerWindow::browse() {
    const Model* model = exploration_.model();
    openDialog_.show(model ? std::filesystem::path(model->paths().front()).parent_path() : "");
}

void AnalyzerWindow::openCollector() {
    std::vector<std::string> arguments;
    if (const Model* model = exploration_.model()) arguments = {"-o", model->paths().front()};
    openSiblingWindow("pca-collector", DisplayString(XtDisplay(window_)), arguments);
}

}  // namespace pca
