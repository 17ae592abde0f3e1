// The Query Category menu, the radio box of that category's questions, and a toggle for each query.
#pragma once

#include <functional>
#include <vector>

#include "common/catalog/questions.h"
#include "common/motif/option_menu.h"
#include "common/settings/measurement.h"

namespace pca {

class QuestionChooser {
public:
    // Edits `asked`, and then calls `changed`.
    QuestionChooser(Widget window, QuestionSettings& asked, std::function<void()> changed);
    QuestionChooser(const QuestionChooser&) = delete;
    QuestionChooser& operator=(const QuestionChooser&) = delete;

    void show();  // after `asked` was changed from elsewhere

private:
    void listQuestions(const Category& category);
    void showQueries();
    void chooseCategory(const std::string& name);
    void chooseQuestion(const XmRowColumnCallbackStruct& entry);
    void toggleQuery();

    QuestionSettings& asked_;
    std::function<void()> changed_;
    OptionMenu menu_;
    Widget questionBox_;
    const Category* category_ = nullptr;
    std::vector<Widget> questionToggles_;  // each named question_NAME
    std::vector<Widget> queryToggles_;     // each named collect_NAME
};

}  // namespace pca
