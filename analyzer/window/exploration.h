// The Analyzer's state, with no X in it: the open datafiles, the chart, the selection, and the
// steps that Back and Forward retrace. Panels change it, and redraw when it says that it changed.
#pragma once

#include <functional>
#include <optional>

#include "analyzer/model/model.h"
#include "analyzer/window/chosen_item.h"

namespace pca {

class Exploration {
public:
    enum class Change { chart, selection };
    void listen(std::function<void(Change)> listener);

    Exploration();

    // Throws Error, and then all is as it was. Without a question, it takes the first that the
    // run answers; without a run, the newest.
    void open(const std::vector<std::string>& paths, const Question* question = nullptr,
              const std::string& run = "");
    void reload();

    const Model* model() const { return model_ ? &*model_ : nullptr; }
    bool hasData(std::string_view query) const;

    // Null if none could be made; notice() then says why.
    const Chart* chart() const { return chart_ ? &*chart_ : nullptr; }
    const std::string& notice() const { return notice_; }
    std::vector<std::string> warnings() const;

    const Request& request() const { return step().request; }
    // Of the histogram and the table; the last, if they have two.
    Viewpoint viewpoint() const { return step().viewpoints.back(); }
    const Question& lastAsked() const { return *step().question; }

    void ask(const Question& question);
    void adjust(const std::function<void(Request&)>& change);
    void showAs(ChartKind kind);

    std::optional<std::size_t> selectedRow() const { return selectedRow_; }
    void select(std::size_t row);
    void openSelection();  // its source if it is a routine or a line, and otherwise its parts

    bool canZoomIn() const { return zoomedIn().has_value(); }
    bool canZoomOut() const { return zoomedOut().has_value(); }
    bool canGoBack() const { return position_ > 0; }
    bool canGoForward() const { return position_ + 1 < steps_.size(); }
    void zoomIn();
    void zoomOut();
    void goBack();
    void goForward();

private:
    struct Step {
        Request request;
        const Question* question = nullptr;
        std::vector<Viewpoint> viewpoints{};
        Sort sort = Sort::automatic;  // these two wait here while the source or the tree is shown
        ChosenItem selection{};
        std::string remark{};
    };

    static Step firstStep(const Question& question, const Request& request);
    const Step& step() const { return steps_[position_]; }
    std::optional<Request> zoomedIn() const;
    std::optional<Request> zoomedOut() const;
    void go(const Request& request, const ChosenItem& selection, const std::string& remark = "");
    void take(Step next);
    void makeCurrentChart();
    void announce(Change change) const;

    std::vector<std::function<void(Change)>> listeners_;
    std::optional<Model> model_;
    std::vector<Step> steps_;  // never empty
    std::size_t position_ = 0;
    std::optional<Chart> chart_;
    std::optional<std::size_t> selectedRow_;
    std::string notice_;
};

bool isList(ChartKind kind);  // a histogram or a table

}  // namespace pca
