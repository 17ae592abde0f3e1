#include "analyzer/chart/call_list.h"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

#include "analyzer/chart/heading.h"
#include "analyzer/model/model.h"
#include "analyzer/query/call_index.h"
#include "analyzer/query/pattern.h"
#include "common/base/error.h"
#include "common/base/printable.h"

namespace pca {
namespace {

enum Cell : std::uint8_t {
    timeCell,
    durationCell,
    threadCell,
    placeCell,
    routineCell,
    serviceCell,
    fileCell,
    sizeCell,
    resultCell,
    cellCount
};

std::string queryFor(const Model& model, const Request& request) {
    if (!request.query.empty()) {
        if (request.query == "services" || request.query == "io") return request.query;
        throw UsageError(
            fmt::format("only services and io keep single calls, and {} does not", request.query));
    }
    const bool asksOfFiles = std::ranges::any_of(request.filters, [](const Filter& filter) {
        return !hasViewpoint(queryNamed("services"), filter.key);
    });
    if (asksOfFiles) return "io";
    const Run* newest = nullptr;
    for (const std::string& text :
         request.runs.empty() ? std::vector<std::string>{"all"} : request.runs) {
        if (model.runs().empty()) break;
        for (const Run* run : model.runsCalled(text)) {
            if (run->has("services") || run->has("io")) newest = std::max(newest, run);
        }
    }
    return newest == nullptr || newest->has("services") ? "services" : "io";
}

Request whatAListHeeds(const Request& request) {
    Request heeded;
    heeded.runs = request.runs;
    heeded.query = request.query;
    heeded.filters = request.filters;
    heeded.includes = request.includes;
    heeded.excludes = request.excludes;
    heeded.charge = request.charge;
    heeded.up = request.up;
    return heeded;
}

Plan planFor(const Model& model, const Request& request) {
    Request heeded = whatAListHeeds(request);
    heeded.query = queryFor(model, request);
    return makePlan(model, heeded, Extent::singleCalls);
}

// Beyond 32 bits a result is mostly an address.
std::string resultText(std::int64_t result) {
    if (const unsigned outcome = outcomeOf(result); outcome != 0) return outcomeLabel(outcome);
    const auto bits = static_cast<std::uint64_t>(result);
    return bits >> 32U == 0 ? std::to_string(bits) : fmt::format("{:#x}", bits);
}

}  // namespace

class CallList::Contents {
public:
    Contents(const Model& model, const Request& request)
        : plan_(planFor(model, request)), selection_(plan_), index(selection_) {
        GrandTotal total;
        total.tally.value = static_cast<double>(index.size());
        chart = startChart(selection_, {total}, "in order");
        makePrintable(chart.heading);
        using enum Column::Kind;
        chart.columns = {{"Time (s)", number}, {"Took (us)", number}, {"Thread", name},
                         {"Place", name},      {"Routine", detail},   {"Service", name},
                         {"File", name},       {"Size", number},      {"Result", number}};
        findWidest();
    }

    std::shared_ptr<const Key> placeKey(Viewpoint viewpoint, Node frame) {
        return selection_.keyOf(viewpoint, selection_.dimension(viewpoint).itemOf[frame]);
    }
    std::shared_ptr<const Key> threadKey(std::uint32_t thread) {
        return selection_.keyOf(Viewpoint::thread, thread);
    }
    const std::string& pathOf(std::uint32_t file) const {
        return index.source().files.entries[file].name;
    }

    Row rowOf(const SingleCall& call) {
        Row row;
        row.keys = {placeKey(Viewpoint::line, call.frame), threadKey(call.thread),
                    namedKey(Viewpoint::service, call.service)};
        row.cells = numbersOf(call);
        row.cells[threadCell] = row.keys[1]->label;
        row.cells[placeCell] = placeText(call.frame);
        row.cells[routineCell] = placeKey(Viewpoint::routine, call.frame)->label;
        row.cells[serviceCell] = row.keys[2]->label;
        if (call.file == noIndex) return row;
        row.keys.push_back(namedKey(Viewpoint::file, call.file));
        row.cells[fileCell] = fileText(call.source, call.file);
        return row;
    }

private:
    std::shared_ptr<const Key> namedKey(Viewpoint viewpoint, std::uint32_t number) {
        std::shared_ptr<const Key>& key = namedKeys_[{viewpoint, number}];
        if (key) return key;
        const std::string label =
            viewpoint == Viewpoint::file ? pathOf(number) : serviceLabel(number);
        key = std::make_shared<const Key>(makeKey(
            viewpoint, label, "", {{infoOf(viewpoint).name, label}}, literalPattern(label)));
        return key;
    }

    // Without a line, the image says most.
    std::string placeText(Node frame) {
        const auto line = placeKey(Viewpoint::line, frame);
        return line->element.empty() ? placeKey(Viewpoint::image, frame)->label : line->label;
    }

    std::string fileText(std::uint32_t source, std::uint32_t file) {
        const std::string& name = namedKey(Viewpoint::file, file)->label;
        return source == noIndex ? name : namedKey(Viewpoint::file, source)->label + " > " + name;
    }

    static std::vector<std::string> numbersOf(const SingleCall& call) {
        std::vector<std::string> cells(cellCount);
        const Microseconds start = call.start / 1000;
        cells[timeCell] = fmt::format("{}.{:06}", start / 1'000'000, start % 1'000'000);
        cells[durationCell] = fmt::format("{}.{}", call.duration / 1000, call.duration / 100 % 10);
        if (call.file != noIndex) cells[sizeCell] = std::to_string(call.bytes);
        cells[resultCell] = resultText(call.result);
        return cells;
    }

    void findWidest() {
        const CallIndex::Variety& variety = index.variety();
        SingleCall largest = variety.largest;
        if (std::ranges::count(variety.files, true) > 0) largest.file = 0;
        widest = numbersOf(largest);
        const auto consider = [&](Cell cell, const std::string& text) {
            if (displayWidth(text) > displayWidth(widest[cell])) widest[cell] = text;
        };
        const auto considerAll = [&](Cell cell, const std::vector<bool>& used, const auto& textOf) {
            for (std::uint32_t i = 0; i < used.size(); ++i) {
                if (used[i]) consider(cell, textOf(i));
            }
        };
        considerAll(threadCell, variety.threads, [&](auto i) { return threadKey(i)->label; });
        considerAll(placeCell, variety.frames, [&](Node frame) { return placeText(frame); });
        considerAll(routineCell, variety.frames,
                    [&](Node frame) { return placeKey(Viewpoint::routine, frame)->label; });
        considerAll(serviceCell, variety.services, serviceLabel);
        considerAll(fileCell, variety.files, [&](auto file) { return printable(pathOf(file)); });
        considerAll(resultCell, variety.outcomes,
                    [](unsigned outcome) { return outcome == 0 ? "" : outcomeLabel(outcome); });
        for (const auto& [source, file] : variety.copies)
            consider(fileCell, fileText(source, file));
    }

    Plan plan_;
    Selection selection_;
    std::map<std::pair<Viewpoint, std::uint32_t>, std::shared_ptr<const Key>> namedKeys_;

public:
    CallIndex index;
    Chart chart;
    std::vector<std::string> widest;
};

CallList::CallList(const Model& model, const Request& request)
    : contents_(std::make_unique<Contents>(model, request)) {}
CallList::CallList(CallList&&) noexcept = default;
CallList::~CallList() = default;

const Chart& CallList::chart() const {
    return contents_->chart;
}

const std::vector<std::string>& CallList::widestCells() const {
    return contents_->widest;
}

std::size_t CallList::size() const {
    return contents_->index.size();
}

Row CallList::rowAt(std::size_t index) {
    return contents_->rowOf(callAt(index));
}

const SingleCall& CallList::callAt(std::size_t index) {
    return contents_->index.at(index);
}

const Key& CallList::lineOf(const SingleCall& call) {
    return *contents_->placeKey(Viewpoint::line, call.frame);
}

const Key& CallList::routineOf(const SingleCall& call) {
    return *contents_->placeKey(Viewpoint::routine, call.frame);
}

const Key& CallList::threadOf(const SingleCall& call) {
    return *contents_->threadKey(call.thread);
}

const std::string& CallList::pathOf(std::uint32_t file) const {
    return contents_->pathOf(file);
}

std::string listCommandLineOf(const Request& request, const std::vector<std::string>& paths) {
    constexpr std::string_view report = "pca report";
    return "pca list" + commandLineOf(whatAListHeeds(request), paths).substr(report.size());
}

}  // namespace pca
