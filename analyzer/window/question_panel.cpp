#include "analyzer/window/question_panel.h"

#include <algorithm>

#include "common/catalog/imported_questions.h"
#include "common/catalog/row_named.h"
#include "common/motif/widgets.h"

namespace pca {
namespace {

// The menus name the question that the chart comes closest to answering.
std::pair<const Category*, const Question*> closestQuestion(const Step& step) {
    const Request& request = step.request;
    const std::string& first = request.metrics.at(0);
    const std::string metric = first.substr(first.find(':') + 1);
    const std::string_view asked = step.question->name;
    std::pair<const Category*, const Question*> closest;
    int best = -1;
    for (const Category& category : categoriesWithImported()) {
        for (const Question& question : category.questions) {
            const bool hasItsRows = step.view() == View::tree
                                        ? question.chart == ChartKind::tree
                                        : requestFor(question).viewpoints == step.viewpoints;
            const int likeness = 16 * (question.query == request.query) +
                                 8 * (question.metric == metric) + 4 * hasItsRows +
                                 2 * (question.name == asked) +
                                 (findRow(category.questions, asked) != nullptr);
            if (likeness <= best) continue;
            best = likeness;
            closest = {&category, &question};
        }
    }
    return closest;
}

const Question* firstWithData(const Category& category, const Model* model) {
    const auto found = std::ranges::find_if(category.questions, [&](const Question& question) {
        return hasData(model, question.query);
    });
    return found == category.questions.end() ? nullptr : &*found;
}

// An insensitive entry could not tell why it is.
void setGrey(Widget menu, std::string_view key, bool grey) {
    Widget pane = resource<Widget>(menu, XmNsubMenuId);
    Widget entry = child(pane, XtName(menu) + ("_" + std::string(key)));
    const Pixel colour = resource<Pixel>(pane, grey ? XmNbottomShadowColor : XmNforeground);
    if (resource<Pixel>(entry, XmNforeground) == colour) return;
    setResource(entry, XmNforeground, colour);
}

}  // namespace

QuestionPanel::QuestionPanel(Widget window, Exploration& exploration)
    : window_(window),
      exploration_(exploration),
      category_(child(window, "category"), [this](auto& name) { chooseCategory(name); }),
      question_(child(window, "question"),
                [this](auto& name) { exploration_.ask(questionNamed(name)); }) {
    exploration.listenToRequest([this] { show(); });
}

void QuestionPanel::show() {
    const Model* model = exploration_.model();
    const auto [category, question] = closestQuestion(exploration_.wanted());
    category_.show(choicesFrom(categoriesWithImported()), std::string(category->name),
                   model != nullptr);
    for (const Category& each : categoriesWithImported()) {
        setGrey(child(window_, "category"), each.name, firstWithData(each, model) == nullptr);
    }
    question_.show(choicesFrom(category->questions), std::string(question->name), model != nullptr);
    for (const Question& each : category->questions) {
        setGrey(child(window_, "question"), each.name, !hasData(model, each.query));
    }
}

void QuestionPanel::chooseCategory(const std::string& name) {
    const Category& category = rowNamed(categoriesWithImported(), name, "category");
    if (&category == closestQuestion(exploration_.wanted()).first) return;
    const Question* question = firstWithData(category, exploration_.model());
    exploration_.ask(question != nullptr ? *question : category.questions.front());
}

}  // namespace pca
