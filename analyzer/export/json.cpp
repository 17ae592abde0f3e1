#include "analyzer/export/json.h"

#include <cmath>
#include <nlohmann/json.hpp>

#include "analyzer/export/records.h"
#include "analyzer/model/model.h"

namespace pca {
namespace {

using Json = nlohmann::ordered_json;

std::string dump(const Json& json) {
    return json.dump(-1, ' ', true, Json::error_handler_t::replace);
}

// An object whose last member is a long array. Its items become text one by one, since a whole
// document in the library's form would take many times the memory.
class Document {
public:
    Document(Json head, const char* arrayName) {
        head[arrayName] = Json::array();
        text_ = dump(head);
        text_.resize(text_.size() - std::string_view("]}").size());
    }

    void add(const Json& item) {
        text_.append(text_.back() == '[' ? "\n" : ",\n").append(dump(item));
    }
    std::string finish() && { return std::move(text_) + "\n]}\n"; }

private:
    std::string text_;
};

Json valueOf(const Field& field) {
    Json member;
    std::visit(
        [&]<class Value>(const Value& value) {
            if constexpr (!std::is_same_v<Value, std::monostate>) member = value;
        },
        field.value);
    return member;
}

void addFields(Json& object, const std::vector<Field>& fields) {
    for (const Field& field : fields) object[std::string(field.name)] = valueOf(field);
}

Json amountOf(double amount, const Total& total) {
    return valueOf(amountField("", amount, total));
}

double rounded(double share) {
    return std::round(share * 1e6) / 1e6;
}

double seconds(Microseconds time) {
    return static_cast<double>(time) / secondsUnit.stored;
}

Json headOf(const Chart& chart) {
    const Heading& heading = chart.heading;
    const Total& total = heading.totals.front();
    Json head;
    head["query"] = total.query;
    head["metric"] = total.metric;
    head["unit"] = total.unit;
    head["total"] = amountOf(total.value, total);
    for (std::size_t i = 0; heading.totals.size() > 1 && i < heading.totals.size(); ++i) {
        head["totals"][chart.request.metrics[i]] =
            amountOf(heading.totals[i].value, heading.totals[i]);
    }
    if (!total.exact) {
        head["samples"] = total.samples;
        head["whole-stacks"] = total.wholeStacks;
    }
    if (const Total* coverage = heading.coverage()) {
        addFields(head, fieldsOf(coverage->points.value()));
        head["point-kind"] = coverage->pointKind;
    }
    if (total.change) {
        addFields(head, fieldsOf(*total.change, total));
        if (total.basePoints) addFields(head, baseFieldsOf(*total.basePoints));
        for (std::size_t i = 0; heading.totals.size() > 1 && i < heading.totals.size(); ++i) {
            const Total& each = heading.totals[i];
            addFields(head["changes"][chart.request.metrics[i]],
                      fieldsOf(each.change.value_or(Difference()), each));
        }
        head["base-runs"] = heading.baseRuns;
    }
    for (const NotInstrumented& each : heading.notInstrumented) {
        Json& item = head["not-instrumented"].emplace_back();
        addFields(item, each.routine->fields);
        item["reason"] = each.reason;
    }
    addFields(head, heading.times);
    head["runs"] = heading.runs;
    head["notes"] = heading.notes;
    head["warnings"] = heading.warnings;
    return head;
}

void addLife(Json& object, Microseconds start, std::optional<Microseconds> end) {
    object["start"] = seconds(start);
    object["end"] = end ? Json(seconds(*end)) : Json();
    object["lifetime"] = end ? Json(seconds(*end - std::min(start, *end))) : Json();
}

void addRoster(Json& run, const Roster& roster) {
    struct Life {
        std::int32_t pid = 0;
        Microseconds start = std::numeric_limits<Microseconds>::max();
        Microseconds end = 0;
        bool goesOn = false;
    };
    std::map<std::uint32_t, Life> lives;  // of processes
    for (const ProcessInfo& process : roster.processes) lives[process.id].pid = process.pid;

    for (const char* name : {"omissions", "images", "processes", "threads"})
        run[name] = Json::array();
    for (const Omission& omission : roster.omissions) {
        Json& item = run["omissions"].emplace_back();
        addFields(item, {{"what", omission.what}, {"why", omission.why}});
    }
    for (const ImageUse& image : roster.images) {
        Json& item = run["images"].emplace_back();
        addFields(item, {{"image", image.path}, {"build-id", image.buildId}});
        item["own"] = image.own;
        item["has-lines"] = image.hasLines;
    }
    for (const ThreadInfo& thread : roster.threads) {
        Life& life = lives[thread.process];
        life = {life.pid, std::min(life.start, thread.start), std::max(life.end, thread.end),
                life.goesOn || thread.end == 0};
        Json& item = run["threads"].emplace_back();
        addFields(item, {{"thread-id", thread.id},
                         {"process-id", thread.process},
                         {"tid", thread.tid},
                         {"pid", life.pid},
                         {"name", thread.name}});
        addLife(item, thread.start, thread.end == 0 ? std::nullopt : std::optional(thread.end));
    }
    for (const ProcessInfo& process : roster.processes) {
        const Life& life = lives[process.id];
        Json& item = run["processes"].emplace_back();
        addFields(item, {{"process-id", process.id},
                         {"parent", process.parent},
                         {"pid", process.pid},
                         {"name", process.name}});
        if (life.goesOn || life.end > 0) {
            addLife(item, life.start, life.goesOn ? std::nullopt : std::optional(life.end));
        }
    }
}

Json runOf(const Model& model, const Run& run) {
    Json item;
    item["run"] = run.number;
    item["name"] = run.start.name;
    item["queries"] = run.start.queries;
    item["state"] = run.state();
    if (!run.partialReason.empty()) item["reason"] = run.partialReason;
    item["command"] = run.start.command;
    addFields(item, {{"file", model.paths()[run.file]},
                     {"comment", run.start.comment},
                     {"directory", run.start.directory},
                     {"host", run.start.host},
                     {"started", run.start.unixTime},
                     {"cpu-interval", seconds(run.start.cpuInterval)},
                     {"elapsed-interval", seconds(run.start.elapsedInterval)}});
    item["wall-time"] = run.end ? Json(seconds(run.end->wallTime)) : Json();
    item["exit-status"] = run.end && run.end->exitCode >= 0 ? Json(run.end->exitCode) : Json();
    item["signal"] = run.end && run.end->signal != 0 ? Json(run.end->signal) : Json();
    addRoster(item, model.rosterOf(run));
    return item;
}

}  // namespace

std::string jsonOf(const Chart& chart) {
    const std::vector<std::string>& metrics = chart.request.metrics;
    const std::vector<Total>& totals = chart.heading.totals;
    Document document(headOf(chart), "rows");
    forEachRecord(chart, [&](const Row& row, const std::vector<Field>& fields) {
        const Amount& first = row.amounts.front();
        Json item;
        addFields(item, fields);
        item["value"] = amountOf(first.value, totals.front());
        if (totals.front().hasStacks) item["inclusive"] = amountOf(first.inclusive, totals.front());
        item["share"] = totals.front().isStatistic ? Json() : Json(rounded(first.share));
        if (!totals.front().exact && row.changes.empty()) {
            item["share-low"] = rounded(first.low);
            item["share-high"] = rounded(first.high);
        }
        if (first.idle > 0) item["idle"] = first.idle;
        for (std::size_t i = 0; metrics.size() > 1 && i < metrics.size(); ++i) {
            item["values"][metrics[i]] = amountOf(row.amounts[i].value, totals[i]);
            if (!row.changes.empty())
                addFields(item["changes"][metrics[i]], fieldsOf(row.changes[i].own, totals[i]));
            if (totals[i].hasStacks)
                item["inclusives"][metrics[i]] = amountOf(row.amounts[i].inclusive, totals[i]);
        }
        document.add(item);
    });
    return std::move(document).finish();
}

std::string jsonMemberOf(const Field& field) {
    return dump(field.name) + ":" + dump(valueOf(field));
}

std::string jsonString(const std::string& bytes) {
    return dump(bytes);
}

std::string jsonOfRuns(const Model& model) {
    Document document(Json::object(), "runs");
    for (const Run& run : model.runs()) document.add(runOf(model, run));
    return std::move(document).finish();
}

}  // namespace pca
