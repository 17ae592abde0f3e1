#include "analyzer/window/exploration.h"

#include <algorithm>
#include <ranges>

#include "analyzer/chart/zoom.h"

namespace pca {
namespace {

const Question& firstQuestion() {
    return categories().front().questions.front();
}

// The one that `pca report` answers by default.
const Question& firstQuestionFor(const Model& model, const std::string& reference) {
    const Run* run = nullptr;
    for (const Run& each : model.runs()) {
        if (reference.empty() || reference == model.referenceTo(each)) run = &each;
    }
    // The first category borrows some questions from later ones.
    for (const Category& category : std::views::reverse(categories())) {
        for (const Question& question : category.questions) {
            if (run && run->has(question.query) && question.query == run->start.queries.front())
                return question;
        }
    }
    return firstQuestion();
}

}  // namespace

bool isList(ChartKind kind) {
    return kind == ChartKind::histogram || kind == ChartKind::table;
}

Exploration::Exploration()
    : steps_{firstStep(firstQuestion(), requestFor(firstQuestion()))},
      notice_(
          "No datafile is open.\n"
          "Choose File > Open to read one, or File > Collector to measure a program.") {}

Exploration::Step Exploration::firstStep(const Question& question, const Request& request) {
    Step step{request, &question, request.viewpoints};
    if (step.viewpoints.empty()) step.viewpoints = {question.viewpoint};
    return step;
}

void Exploration::listen(std::function<void(Change)> listener) {
    listener(Change::chart);
    listeners_.push_back(std::move(listener));
}

void Exploration::open(const std::vector<std::string>& paths, const Question* question,
                       const std::string& run) {
    model_ = Model(paths);
    const Question& asked = question ? *question : firstQuestionFor(*model_, run);
    Request request = requestFor(asked);
    if (!run.empty()) request.runs = {run};
    steps_ = {firstStep(asked, request)};
    position_ = 0;
    makeCurrentChart();
}

void Exploration::reload() {
    if (!model_) return;
    model_ = Model(model_->paths());
    makeCurrentChart();
}

bool Exploration::hasData(std::string_view query) const {
    return model_ &&
           std::ranges::any_of(model_->runs(), [&](const Run& run) { return run.has(query); });
}

std::vector<std::string> Exploration::warnings() const {
    std::vector<std::string> all;
    if (model_) all = chart_ ? chart_->heading.warnings : model_->warnings();
    if (!step().remark.empty()) all.push_back(step().remark);
    return all;
}

void Exploration::ask(const Question& question) {
    Request asked = requestFor(question);
    // The same runs, if they can answer it.
    if (chart_ && std::ranges::all_of(chart_->heading.runs, [&](const std::string& reference) {
            return model_->runsCalled(reference).front()->has(question.query);
        })) {
        asked.runs = request().runs;
    }
    if (asked.kind == ChartKind::histogram && request().kind == ChartKind::table) {
        asked.kind = ChartKind::table;
    }
    if (asked != request() || question.name != lastAsked().name) take(firstStep(question, asked));
}

void Exploration::adjust(const std::function<void(Request&)>& change) {
    Request changed = request();
    change(changed);
    go(changed, step().selection);
}

void Exploration::showAs(ChartKind kind) {
    if (kind == request().kind) return;
    Request next = request();
    next.kind = kind;
    next.viewpoints = isList(kind) ? step().viewpoints : std::vector<Viewpoint>{};
    next.sort = isList(kind) ? step().sort : Sort::automatic;
    next.element.clear();

    // A row that the chart merely opened on counts as chosen too.
    ChosenItem selection = step().selection;
    if (selectedRow_) selection.choose(*chart_, *selectedRow_);
    std::string remark;
    if (kind == ChartKind::source && selectedRow_) {
        const Row& row = chart_->rows[*selectedRow_];
        if (const auto source = sourceOf(*chart_, row)) {
            next = *source;
        } else if (!row.keys.empty() && infoOf(row.keys.front()->viewpoint).basis == Basis::place) {
            remark =
                row.keys.front()->label + " has no source, so this is the hottest module that has";
        }
    }
    go(next, selection, remark);
}

void Exploration::select(std::size_t row) {
    selectedRow_ = row;
    steps_[position_].selection.choose(*chart_, row);
    announce(Change::selection);
}

void Exploration::openSelection() {
    if (!selectedRow_ || request().kind == ChartKind::source) return;
    const Row& row = chart_->rows[*selectedRow_];
    if (sourceOf(*chart_, row) && row.keys.front()->viewpoint != Viewpoint::module) {
        showAs(ChartKind::source);
    } else {
        zoomIn();
    }
}

std::optional<Request> Exploration::zoomedIn() const {
    return selectedRow_ ? pca::zoomIn(*chart_, chart_->rows[*selectedRow_]) : std::nullopt;
}

std::optional<Request> Exploration::zoomedOut() const {
    return chart_ ? pca::zoomOut(*chart_) : std::nullopt;
}

void Exploration::zoomIn() {
    if (const auto next = zoomedIn()) go(*next, step().selection);
}

void Exploration::zoomOut() {
    if (const auto next = zoomedOut()) go(*next, step().selection);
}

void Exploration::goBack() {
    if (!canGoBack()) return;
    --position_;
    makeCurrentChart();
}

void Exploration::goForward() {
    if (!canGoForward()) return;
    ++position_;
    makeCurrentChart();
}

void Exploration::go(const Request& request, const ChosenItem& selection,
                     const std::string& remark) {
    if (request == step().request) return;
    Step next{request, step().question, step().viewpoints, step().sort, selection, remark};
    if (isList(request.kind)) {
        next.sort = request.sort;
        if (!request.viewpoints.empty()) next.viewpoints = request.viewpoints;
    }
    take(std::move(next));
}

void Exploration::take(Step next) {
    steps_.resize(++position_);
    steps_.push_back(std::move(next));
    makeCurrentChart();
}

void Exploration::makeCurrentChart() {
    chart_.reset();
    selectedRow_.reset();
    try {
        if (model_) {
            chart_ = makeChart(*model_, request());
            selectedRow_ = step().selection.rowIn(*chart_);
            notice_ = "Nothing was measured here.";
        }
    } catch (const std::exception& failure) {
        notice_ = failure.what();
    }
    announce(Change::chart);
}

void Exploration::announce(Change change) const {
    for (const auto& listener : listeners_) listener(change);
}

}  // namespace pca
