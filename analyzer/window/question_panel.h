// The menus of categories and questions. One that lacks data is grey, but can be chosen: the chart
// then says how to collect it.
#pragma once

#include "analyzer/window/exploration.h"
#include "common/motif/option_menu.h"

namespace pca {

class QuestionPanel {
public:
    QuestionPanel(Widget window, Exploration& exploration);

private:
    void show();
    void chooseCategory(const std::string& name);

    Widget window_;
    Exploration& exploration_;
    OptionMenu category_, question_;
};

}  // namespace pca
