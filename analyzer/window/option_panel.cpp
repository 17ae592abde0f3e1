#include "analyzer/window/option_panel.h"

#include <algorithm>

#include "analyzer/chart/shorten.h"
#include "analyzer/query/own_metrics.h"
#include "analyzer/query/tabulate.h"
#include "common/base/printable.h"
#include "common/catalog/row_named.h"
#include "common/motif/widgets.h"

namespace pca {
namespace {

constexpr const char* none = "none";
constexpr const char* several = "several";
constexpr int mostFramesUp = 9;

// Its rows are points of one kind, and cannot count any other.
bool isOnePoint(Viewpoint viewpoint) {
    return viewpoint == Viewpoint::codepath || viewpoint == Viewpoint::branch;
}

bool canBeAt(std::size_t place, Viewpoint viewpoint, const Request& request) {
    const auto hasIt = [&](const Query* query) { return hasViewpoint(*query, viewpoint); };
    if (!std::ranges::all_of(queriesOf(request), hasIt)) return false;
    switch (viewOf(request)) {
        case View::source: return (viewpoint == Viewpoint::line) == (place == 0);
        case View::tree:
        case View::flame:
            return viewpoint != Viewpoint::caller && isPlace(viewpoint) == (place == 0);
        case View::timeline:
            return place == 0 ? infoOf(viewpoint).basis == Basis::thread
                              : viewpoint != Viewpoint::time;
        default: return true;
    }
}

std::vector<Viewpoint> viewpointsIn(const Request& request) {
    if (!request.viewpoints.empty()) return request.viewpoints;
    return {request.kind == ChartKind::source ? Viewpoint::line : Viewpoint::routine};
}

template <class Value>
std::string nameIn(std::span<const Choice<Value>> choices, Value value) {
    return std::string(std::ranges::find(choices, value, &Choice<Value>::value)->name);
}

// The label of the menu is the rest of these titles.
std::vector<MenuChoice> withoutWords(std::vector<MenuChoice> choices,
                                     std::initializer_list<std::string_view> words) {
    for (MenuChoice& choice : choices) {
        for (const std::string_view word : words) {
            const std::size_t at = choice.label.find(word);
            if (at != std::string::npos) choice.label.erase(at, word.size());
        }
    }
    return choices;
}

// A menu is as wide as its longest label, and three of them share a row.
std::vector<MenuChoice> withShortLabels(std::vector<MenuChoice> choices) {
    for (MenuChoice& choice : choices) {
        if (choice.key == "receive-function") choice.label = "Recv function";
    }
    return withoutWords(std::move(choices), {" under way"});
}

}  // namespace

OptionPanel::OptionPanel(const Application& application, Widget window, Exploration& exploration)
    : application_(application),
      window_(window),
      exploration_(exploration),
      viewpoint_(child(window, "viewpoint"), [this](auto& name) { chooseViewpoint(0, name); }),
      second_(child(window, "secondViewpoint"), [this](auto& name) { chooseViewpoint(1, name); }),
      metric_(child(window, "metric"), [this](auto& name) { chooseMetric(name); }),
      sort_(child(window, "sort"),
            [this](auto& name) {
                const Sort sort = rowNamed(sortChoices(), name, "order").value;
                exploration_.adjust([&](Request& request) { request.sort = sort; });
            }),
      charge_(child(window, "charge"),
              [this](auto& name) {
                  const Charge charge = rowNamed(chargeChoices(), name, "rule").value;
                  exploration_.adjust([&](Request& request) { request.charge = charge; });
              }),
      up_(child(window, "up"),
          [this](auto& count) {
              exploration_.adjust([&](Request& request) { request.up = std::stoul(count); });
          }),
      points_(child(window, "pointKind"), [this](auto& name) { choosePoints(name); }) {
    exploration.listenToRequest([this] {
        showViewpoints();
        showMetrics();
        showRules();
    });
}

bool OptionPanel::isOn() const {
    return hasData(exploration_.model(), exploration_.request().query);
}

void OptionPanel::showViewpoints() {
    const Request& request = exploration_.request();
    const std::vector<Viewpoint> shown = viewpointsIn(request);
    const View view = exploration_.wanted().view();
    for (const std::size_t place : {0, 1}) {
        std::vector<MenuChoice> choices;
        if (place == 1) choices.push_back({none, "None", view != View::grid});
        for (const Viewpoint viewpoint : viewpointsOf(queryNamed(request.query))) {
            const ViewpointInfo& info = infoOf(viewpoint);
            choices.push_back({std::string(info.name), std::string(info.title),
                               canBeAt(place, viewpoint, request)});
        }
        (place == 0 ? viewpoint_ : second_)
            .show(withShortLabels(choices),
                  place < shown.size() ? std::string(infoOf(shown[place]).name) : none,
                  isOn() &&
                      (view == View::columns ? place == 0 : infoOf(view).viewpoints + place >= 2));
    }
}

void OptionPanel::showMetrics() {
    const Request& request = exploration_.request();
    std::vector<MenuChoice> choices;
    const Query& query = queryNamed(request.query);
    for (const Metric* metric : metricsOf(query, exploration_.model(), request)) {
        // A profile's titles can be of any length.
        constexpr std::size_t widest = 15;
        const bool isLong = query.isImported() && metric->title.size() > widest;
        choices.push_back({std::string(metric->name), isLong
                                                          ? shorten(printable(metric->name), widest)
                                                          : printable(metric->title)});
    }
    choices.push_back({several, "Several...", drawingOf(request) == Drawing::rows});
    const std::string& first = request.metrics.at(0);
    metric_.show(withShortLabels(choices),
                 request.metrics.size() > 1 ? several : first.substr(first.find(':') + 1),
                 isOn() && !exploration_.wanted().listsCalls);
    sort_.show(withoutWords(choicesFrom(sortChoices()), {"By ", " Value"}),
               nameIn(sortChoices(), request.sort),
               isOn() && infoOf(exploration_.wanted().view()).sorts);
}

void OptionPanel::showRules() {
    const Request& request = exploration_.request();
    const Query& query = queryNamed(request.query);
    const bool isCoverage = query.method == Method::covered;
    setShown(child(window_, "pointKind"), isCoverage);
    setShown(child(window_, "charge"), !isCoverage);
    setShown(child(window_, "up"), query.hasStacks());
    charge_.show(withoutWords(choicesFrom(chargeChoices()), {" Frame"}),
                 nameIn(chargeChoices(), request.charge.value_or(query.charge)), isOn());
    std::vector<MenuChoice> counts;
    for (int count = 0; count <= mostFramesUp; ++count) {
        counts.push_back({std::to_string(count), std::to_string(count)});
    }
    up_.show(counts, std::to_string(request.up), isOn());

    const Total* total = exploration_.chart() ? exploration_.chart()->heading.coverage() : nullptr;
    const bool isKnown = total != nullptr && &exploration_.wanted() == &exploration_.step();
    points_.show(choicesFrom(pointsChoices()),
                 isKnown && request.kind != ChartKind::source
                     ? total->pointKind
                     : nameIn(pointsChoices(), request.points.value_or(Points::lines)),
                 isOn());
}

void OptionPanel::chooseViewpoint(std::size_t place, const std::string& name) {
    std::vector<Viewpoint> viewpoints = viewpointsIn(exploration_.request());
    if (name == none) {
        viewpoints.resize(1);
    } else if (const Viewpoint chosen = viewpointNamed(name); place == viewpoints.size()) {
        if (chosen != viewpoints.front()) viewpoints.push_back(chosen);
    } else if (viewpoints.size() == 2 && viewpoints[1 - place] == chosen) {
        std::swap(viewpoints[0], viewpoints[1]);
    } else {
        viewpoints[place] = chosen;
    }
    exploration_.adjust([&](Request& request) {
        request.viewpoints = viewpoints;
        if (std::ranges::any_of(viewpoints, isOnePoint)) request.points.reset();
    });
}

void OptionPanel::chooseMetric(const std::string& name) {
    if (name != several) {
        return exploration_.adjust(
            [&](Request& request) { request.metrics = {spellingOf(request.query, name)}; });
    }
    showMetrics();  // as they are, until the dialog says otherwise
    if (!metricsDialog_) metricsDialog_.emplace(application_, exploration_);
    metricsDialog_->show();
}

void OptionPanel::choosePoints(const std::string& name) {
    exploration_.adjust([&](Request& request) {
        request.points = rowNamed(pointsChoices(), name, "kind of point").value;
        if (std::erase_if(request.viewpoints, isOnePoint) > 0 && request.viewpoints.empty()) {
            request.viewpoints = {Viewpoint::routine};
        }
    });
}

}  // namespace pca
