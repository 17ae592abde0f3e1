// The menus that shape the chart: viewpoints, metric, sort order, charging, and points.
#pragma once

#include "analyzer/window/metrics_dialog.h"
#include "common/motif/option_menu.h"

namespace pca {

class OptionPanel {
public:
    OptionPanel(const Application& application, Widget window, Exploration& exploration);

private:
    void showViewpoints();
    void showMetrics();
    void showRules();
    void chooseViewpoint(std::size_t place, const std::string& name);
    void chooseMetric(const std::string& name);
    void choosePoints(const std::string& name);
    bool isOn() const;

    const Application& application_;
    Widget window_;
    Exploration& exploration_;
    OptionMenu viewpoint_, second_, metric_, sort_, charge_, up_, points_;
    std::optional<MetricsDialog> metricsDialog_;
};

}  // namespace pca
