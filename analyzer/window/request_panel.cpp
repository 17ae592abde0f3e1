#include "analyzer/window/request_panel.h"

#include <algorithm>

#include "common/base/printable.h"
#include "common/catalog/row_named.h"
#include "common/motif/widgets.h"

namespace pca {
namespace {

constexpr std::size_t mostRunsInMenu = 71;
constexpr std::size_t runLabelWidth = 16;
constexpr const char* currentBuilds = "current";  // in the menu of runs, the default of coverage

std::string metricOf(const Request& request) {
    return request.metrics.empty() ? std::string(queryNamed(request.query).metrics.front().name)
                                   : request.metrics.front();
}

bool isCoverage(const Request& request) {
    return queryNamed(request.query).method == Method::covered;
}

// Its rows are points of one kind, and cannot count any other.
bool isOnePoint(Viewpoint viewpoint) {
    return viewpoint == Viewpoint::codepath || viewpoint == Viewpoint::branch;
}

// The menus name the question that the chart comes closest to answering.
std::pair<const Category*, const Question*> closestQuestion(const Exploration& exploration) {
    const Request& request = exploration.request();
    std::pair<const Category*, const Question*> closest;
    const std::string_view asked = exploration.lastAsked().name;
    int best = -1;
    for (const Category& category : categories()) {
        for (const Question& question : category.questions) {
            const bool hasItsRows = request.kind == ChartKind::tree
                                        ? question.chart == ChartKind::tree
                                        : question.secondViewpoint.value_or(question.viewpoint) ==
                                              exploration.viewpoint();
            const int likeness = 16 * (question.query == request.query) +
                                 8 * (question.metric == metricOf(request)) + 4 * hasItsRows +
                                 2 * (question.name == asked) +
                                 (findRow(category.questions, asked) != nullptr);
            if (likeness <= best) continue;
            best = likeness;
            closest = {&category, &question};
        }
    }
    return closest;
}

const Question* firstWithData(const Category& category, const Exploration& exploration) {
    const auto found = std::ranges::find_if(category.questions, [&](const Question& question) {
        return exploration.hasData(question.query);
    });
    return found == category.questions.end() ? nullptr : &*found;
}

std::string labelOf(const Run& run, const std::string& reference) {
    const std::string name = printable(run.start.name);
    const std::string_view start = firstColumns(name, runLabelWidth);
    return "Run " + reference + (name.empty() ? "" : ": ") + std::string(start) +
           (start.size() < name.size() ? "..." : "");
}

}  // namespace

RequestPanel::RequestPanel(Widget window, Exploration& exploration)
    : exploration_(exploration),
      pointsMenu_(child(window, "pointKind")),
      category_(child(window, "category"), [this](auto& name) { chooseCategory(name); }),
      question_(child(window, "question"),
                [this](auto& name) { exploration_.ask(questionNamed(name)); }),
      points_(child(window, "pointKind"), [this](auto& name) { choosePoints(name); }),
      viewpoint_(child(window, "viewpoint"), [this](auto& name) { chooseViewpoint(name); }),
      metric_(child(window, "metric"), [this](auto& name) { chooseMetric(name); }),
      sort_(child(window, "sort"), [this](auto& name) { chooseSort(name); }),
      runs_(child(window, "runs"), [this](auto& reference) { chooseRun(reference); }) {
    exploration.listen([this](Exploration::Change change) {
        if (change != Exploration::Change::chart) return;
        showQuestions();
        showOptions();
        showPoints();
        showRuns();
    });
}

void RequestPanel::showQuestions() {
    const auto [category, question] = closestQuestion(exploration_);
    std::vector<MenuChoice> choices = choicesFrom(categories());
    for (std::size_t i = 0; i < choices.size(); ++i) {
        choices[i].enabled = firstWithData(categories()[i], exploration_) != nullptr;
    }
    category_.show(choices, std::string(category->name));

    choices = choicesFrom(category->questions);
    for (std::size_t i = 0; i < choices.size(); ++i) {
        choices[i].enabled = exploration_.hasData(category->questions[i].query);
    }
    question_.show(choices, std::string(question->name));
}

void RequestPanel::showOptions() {
    const Request& request = exploration_.request();
    const Query& query = queryNamed(request.query);
    const bool hasData = exploration_.hasData(request.query);

    std::vector<ViewpointInfo> viewpoints;
    for (const Viewpoint viewpoint : viewpointsOf(query)) viewpoints.push_back(infoOf(viewpoint));
    const Viewpoint shown = isList(request.kind)              ? exploration_.viewpoint()
                            : request.kind == ChartKind::tree ? Viewpoint::routine
                                                              : Viewpoint::line;
    viewpoint_.show(choicesFrom(viewpoints), std::string(infoOf(shown).name),
                    hasData && isList(request.kind));
    metric_.show(choicesFrom(query.metrics), metricOf(request), hasData);
    sort_.show(choicesFrom(sortChoices()),
               std::string(sortChoices()[static_cast<int>(request.sort)].name),
               hasData && request.kind != ChartKind::source);
}

void RequestPanel::showPoints() {
    const Request& request = exploration_.request();
    const Total* total = exploration_.chart() ? exploration_.chart()->heading.coverage() : nullptr;
    const Points asked = request.points.value_or(Points::lines);
    points_.show(
        choicesFrom(pointsChoices()),
        total ? total->pointKind : std::string(pointsChoices()[static_cast<int>(asked)].name),
        isList(request.kind));
    setShown(pointsMenu_, isCoverage(request));
}

void RequestPanel::showRuns() {
    const Model* model = exploration_.model();
    if (!model) return runs_.show({}, "");
    const Request& request = exploration_.request();
    const Chart* chart = exploration_.chart();
    const std::vector<std::string>& shown = chart ? chart->heading.runs : request.runs;
    const bool all = shown.size() > 1 || request.runs == std::vector<std::string>{"all"};
    const bool accumulates = isCoverage(request) && model->runs().size() > 1;
    const std::string current = accumulates && request.runs.empty() ? currentBuilds
                                : all                               ? "all"
                                : shown.empty()                     ? ""
                                                                    : shown.front();

    std::vector<MenuChoice> choices;
    if (accumulates) choices.push_back({currentBuilds, "Current builds"});
    for (auto run = model->runs().rbegin(); run != model->runs().rend(); ++run) {
        const std::string reference = model->referenceTo(*run);
        if (choices.size() >= mostRunsInMenu && reference != current) continue;
        choices.push_back({reference, labelOf(*run, reference), run->has(request.query)});
    }
    if (choices.size() > 1) choices.push_back({"all", "All runs"});
    runs_.show(choices, current);
}

void RequestPanel::chooseCategory(const std::string& name) {
    const Category& category = rowNamed(categories(), name, "category");
    if (&category == closestQuestion(exploration_).first) return;
    if (const Question* question = firstWithData(category, exploration_)) {
        exploration_.ask(*question);
    }
}

void RequestPanel::chooseViewpoint(const std::string& name) {
    exploration_.adjust([&](Request& request) {
        request.viewpoints = {viewpointNamed(name)};
        if (isOnePoint(request.viewpoints.front())) request.points.reset();
    });
}

void RequestPanel::choosePoints(const std::string& name) {
    exploration_.adjust([&](Request& request) {
        request.points = rowNamed(pointsChoices(), name, "kind of point").value;
        if (isOnePoint(exploration_.viewpoint())) request.viewpoints = {Viewpoint::routine};
    });
}

void RequestPanel::chooseMetric(const std::string& name) {
    exploration_.adjust([&](Request& request) { request.metrics = {name}; });
}

void RequestPanel::chooseSort(const std::string& name) {
    exploration_.adjust(
        [&](Request& request) { request.sort = rowNamed(sortChoices(), name, "order").value; });
}

void RequestPanel::chooseRun(const std::string& reference) {
    exploration_.adjust([&](Request& request) {
        request.runs = {reference};
        if (reference == currentBuilds) request.runs.clear();
    });
}

}  // namespace pca
