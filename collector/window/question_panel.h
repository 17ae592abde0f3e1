// The Query Category menu, and the radio box of that category's questions.
#pragma once

#include <functional>
#include <vector>

#include "common/catalog/questions.h"
#include "common/motif/option_menu.h"

namespace pca {

class QuestionPanel {
public:
    QuestionPanel(Widget window, std::function<void()> changed);
    QuestionPanel(const QuestionPanel&) = delete;
    QuestionPanel& operator=(const QuestionPanel&) = delete;

    const Question& question() const { return *question_; }

private:
    void showCategory(const Category& category);
    void choose(const XmRowColumnCallbackStruct& entry);

    std::function<void()> changed_;
    OptionMenu menu_;
    Widget box_;
    std::vector<Widget> toggles_;  // each named question_NAME
    const Category* category_ = nullptr;
    const Question* question_ = nullptr;
};

}  // namespace pca
