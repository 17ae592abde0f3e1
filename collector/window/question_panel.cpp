#include "collector/window/question_panel.h"

#include <Xm/ToggleB.h>

#include <algorithm>

#include "common/catalog/row_named.h"
#include "common/motif/callback.h"
#include "common/motif/widgets.h"

namespace pca {

QuestionPanel::QuestionPanel(Widget window, std::function<void()> changed)
    : changed_(std::move(changed)),
      menu_(child(window, "category"),
            [this](const std::string& name) {
                showCategory(rowNamed(categories(), name, "category"));
                changed_();
            }),
      box_(child(window, "questions")) {
    menu_.show(choicesFrom(categories()), "");
    showCategory(categories().front());
    addCallback<&QuestionPanel::choose>(box_, entryChosen, *this);
}

void QuestionPanel::showCategory(const Category& category) {
    if (&category == category_) return;
    category_ = &category;
    question_ = &category.questions.front();
    for (Widget toggle : toggles_) XtDestroyWidget(toggle);
    toggles_.clear();
    for (const Question& question : category.questions) {
        toggles_.push_back(XtVaCreateWidget(("question_" + std::string(question.name)).c_str(),
                                            xmToggleButtonWidgetClass, box_, XmNlabelString,
                                            compound(std::string(question.title)).get(), XmNset,
                                            &question == question_ ? XmSET : XmUNSET, nullptr));
    }
    XtManageChildren(toggles_.data(), toggles_.size());
}

void QuestionPanel::choose(const XmRowColumnCallbackStruct& entry) {
    if (!XmToggleButtonGetState(entry.widget)) return;
    question_ = &category_->questions[std::ranges::find(toggles_, entry.widget) - toggles_.begin()];
    changed_();
}

}  // namespace pca
