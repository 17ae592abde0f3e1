#include "collector/window/question_chooser.h"

#include <Xm/ScrolledW.h>
#include <Xm/ToggleB.h>

#include <algorithm>
#include <ranges>

#include "collector/window/collect_call.h"
#include "common/catalog/row_named.h"
#include "common/motif/callback.h"
#include "common/motif/widgets.h"

namespace pca {
namespace {

Widget makeToggle(Widget box, const char* prefix, const auto& row) {
    return XtVaCreateWidget((prefix + std::string(row.name)).c_str(), xmToggleButtonWidgetClass,
                            box, XmNlabelString, compound(std::string(row.title)).get(), nullptr);
}

auto collectableQueries() {
    return queries() | std::views::filter([](const Query& query) {
               return query.collectedBy.empty() && !query.isImported();
           });
}

Widget scrolledWindowOf(Widget box) {
    return XtParent(XtParent(box));
}

// Without this, the arrow keys would stop at the last toggle in sight.
void followFocus(Widget box) {
    const XtCallbackProc scroll = [](Widget window, XtPointer, XtPointer data) {
        XmScrollVisible(window,
                        static_cast<XmTraverseObscuredCallbackStruct*>(data)->traversal_destination,
                        0, 0);
    };
    XtAddCallback(scrolledWindowOf(box), XmNtraverseObscuredCallback, scroll, nullptr);
}

}  // namespace

QuestionChooser::QuestionChooser(Widget window, QuestionSettings& asked,
                                 std::function<void()> changed)
    : asked_(asked),
      changed_(std::move(changed)),
      menu_(child(window, "category"), [this](const std::string& name) { chooseCategory(name); }),
      questionBox_(child(window, "questions")) {
    Widget queryBox = child(window, "queries");
    for (const Query& query : collectableQueries()) {
        queryToggles_.push_back(makeToggle(queryBox, "collect_", query));
    }
    XtManageChildren(queryToggles_.data(), queryToggles_.size());
    addCallback<&QuestionChooser::chooseQuestion>(questionBox_, entryChosen, *this);
    for (Widget toggle : queryToggles_) {
        addCallback<&QuestionChooser::toggleQuery>(toggle, valueChanged, *this);
    }
    followFocus(questionBox_);
    followFocus(queryBox);
    show();
}

void QuestionChooser::show() {
    for (const Category& category : categories()) {
        const Question* question = findRow(category.questions, asked_.question);
        if (!question) continue;
        menu_.show(choicesFrom(categories()), std::string(category.name));
        listQuestions(category);
        Widget chosen = questionToggles_[question - category.questions.data()];
        for (Widget toggle : questionToggles_)
            XmToggleButtonSetState(toggle, toggle == chosen, False);
        if (XtIsRealized(chosen)) XmScrollVisible(scrolledWindowOf(questionBox_), chosen, 20, 20);
    }
    showQueries();
}

void QuestionChooser::listQuestions(const Category& category) {
    if (&category == category_) return;
    category_ = &category;
    XtUnmanageChildren(questionToggles_.data(), questionToggles_.size());
    for (Widget toggle : questionToggles_) XtDestroyWidget(toggle);
    questionToggles_.clear();
    for (const Question& question : category.questions) {
        questionToggles_.push_back(makeToggle(questionBox_, "question_", question));
    }
    XtManageChildren(questionToggles_.data(), questionToggles_.size());
}

// The question's own cannot be turned off, nor can one that does not fit be turned on.
void QuestionChooser::showQueries() {
    const std::vector<const Query*> needed = queriesOf({asked_.question, {}});
    const std::vector<const Query*> collected = queriesOf(asked_);
    auto toggle = queryToggles_.begin();
    for (const Query& query : collectableQueries()) {
        XmToggleButtonSetState(*toggle, std::ranges::count(collected, &query) > 0, False);
        XtSetSensitive(*toggle++,
                       std::ranges::count(needed, &query) == 0 && fitsBeside(query, collected));
    }
}

void QuestionChooser::chooseCategory(const std::string& name) {
    const Category& category = rowNamed(categories(), name, "category");
    if (&category == category_) return;
    asked_.question = category.questions.front().name;
    show();
    changed_();
}

void QuestionChooser::chooseQuestion(const XmRowColumnCallbackStruct& entry) {
    if (!XmToggleButtonGetState(entry.widget)) return;
    const auto index = std::ranges::find(questionToggles_, entry.widget) - questionToggles_.begin();
    asked_.question = category_->questions[index].name;
    showQueries();
    changed_();
}

void QuestionChooser::toggleQuery() {
    asked_.addedQueries.clear();
    auto toggle = queryToggles_.begin();
    for (const Query& query : collectableQueries()) {
        if (XmToggleButtonGetState(*toggle) && XtIsSensitive(*toggle)) {
            asked_.addedQueries.emplace_back(query.name);
        }
        ++toggle;
    }
    showQueries();
    changed_();
}

}  // namespace pca
