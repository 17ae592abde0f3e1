// Chooses the metrics of a correlation table, among all that the datafiles have.
#pragma once

#include "analyzer/window/exploration.h"
#include "analyzer/window/pick_list.h"
#include "common/motif/settings_dialog.h"

namespace pca {

class MetricsDialog : public SettingsDialog {
public:
    MetricsDialog(const Application& application, Exploration& exploration);

private:
    void load() override;
    void store() override;

    Exploration& exploration_;
    PickList list_;
    std::vector<std::string> listed_;  // as QUERY:METRIC
};

}  // namespace pca
