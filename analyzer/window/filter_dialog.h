// All the filters, with the way to write one that no row offers, and what counts as own code.
#pragma once

#include "analyzer/window/exploration.h"
#include "analyzer/window/pick_list.h"
#include "common/motif/option_menu.h"
#include "common/motif/settings_dialog.h"
#include "common/motif/widgets.h"

namespace pca {

class FilterDialog : public SettingsDialog {
public:
    FilterDialog(const Application& application, Exploration& exploration);

private:
    void load() override;
    void store() override;
    void list();
    void add();
    void remove();

    Exploration& exploration_;
    PickList list_;
    OptionMenu key_, comparison_;
    TextField value_, includes_, excludes_;
    std::vector<Filter> filters_;
    std::vector<Filter> loaded_;
};

}  // namespace pca
