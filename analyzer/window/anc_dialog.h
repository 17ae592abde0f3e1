// Accepts the selected code as not covered: asks how much of it, and why.
#pragma once

#include "analyzer/window/exploration.h"
#include "common/motif/option_menu.h"
#include "common/motif/settings_dialog.h"
#include "common/motif/widgets.h"

namespace pca {

class AncDialog : public SettingsDialog {
public:
    AncDialog(const Application& application, Exploration& exploration);

    void showForSelection();  // a line of source that has a mark

private:
    void load() override;
    void store() override;
    void requireTextAsShown(const std::string& path) const;

    Exploration& exploration_;
    OptionMenu extent_;
    TextField reason_;
    std::shared_ptr<const Chart> chart_;
    std::size_t row_ = 0;
    std::size_t firstRow_ = 0, lastRow_ = 0;  // of the gap that it lies in
};

}  // namespace pca
