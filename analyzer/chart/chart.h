// A chart as plain data. Histogram, table, annotated source and call tree have the same shape: a
// heading, columns, and rows whose cells are ready to draw. The numbers behind the cells are there
// too, for CSV and JSON. Titles, notes, labels and cells are printable UTF-8.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analyzer/compare/change.h"
#include "analyzer/query/key.h"
#include "analyzer/query/point_counts.h"
#include "analyzer/query/request.h"

namespace pca {

class Model;
struct Grid;
struct Timeline;

struct Column {
    enum class Kind : std::uint8_t {
        number,  // aligned right, never shortened
        name,    // what the row is; in a tree, the cell to indent by Row::depth
        detail,  // tells namesakes apart; the first to give way when room is short
        source,  // a line of the program, with its tabs expanded
    };
    std::string title;
    Kind kind{};
};

// One metric of one row. Amounts are in the metric's unit, and shares are fractions of its total.
struct Amount {
    double value = 0;
    double inclusive = 0;
    double idle = 0;  // the part of `value` that idle threads spent not running
    double share = 0;
    double low = 0;  // the 95% interval of `share`
    double high = 0;
    double idleInclusive = 0;  // what `idle` is to `value`
};

// In the source of counts or coverage, what became of a line that has code.
struct LineMark {
    enum class State : std::uint8_t {
        covered,
        partlyCovered,
        uncovered,
        accepted,
        notInstrumented
    };
    State state{};
    std::uint64_t count = 0;
    PointCounts branches{};
    std::string reason{};  // for which it is accepted
};
std::string_view nameOf(LineMark::State state);  // "partly-covered", in CSV and JSON

struct Row {
    enum class Kind : std::uint8_t {
        item,
        rest,     // all that Request::top and minPercent left out
        section,  // in source: names the module that follows, in its last cell
        gap,      // in source: lines are left out here
        part,     // in source with a viewpoint: one part of the line above
    };
    Kind kind = Kind::item;
    std::vector<std::shared_ptr<const Key>> keys;  // what it is, by viewpoint; none in a gap
    std::vector<Amount> amounts;                   // by metric
    std::vector<std::string> cells;                // by column
    double bar = 0;                                // its length, from 0 to 1
    bool idle = false;                             // mostly idle threads' time: draw the bar faint
    std::optional<PointCounts> points;             // of the first metric of coverage
    std::optional<LineMark> mark;

    // A tree's rows are in depth-first order, so a row's descendants follow it directly.
    std::size_t depth = 0;
    std::size_t descendants = 0;

    // Among callers and callees, where the rows come in this order.
    enum class Role : std::uint8_t { none, caller, routine, callee };
    Role role = Role::none;

    // In a comparison, by metric. `amounts` are then NEW's, and `bar` is the size of the change.
    std::vector<Change> changes{};

    bool inLibrary = false;  // in a flame graph: it is a place that has no own code
};

struct Total {
    std::string query;
    std::string metric;
    std::string unit;
    double value = 0;
    std::uint64_t samples = 0;
    double wholeStacks = 1;  // the share of the samples whose stacks reach their start
    bool exact = false;      // no sample is behind it
    bool hasStacks = true;
    std::optional<PointCounts> points{};  // of coverage
    std::string pointKind{};              // "lines"
    double sampleWeight = 0;              // the effective amount of one sample; 0 without samples
    std::optional<Difference> change{};   // in a comparison
    std::optional<PointCounts> basePoints{};  // in one of coverage
    bool whole = false;                       // its amounts are whole numbers
    bool isStatistic = false;                 // its rows do not add up, and have no shares
    std::vector<std::string> names{};  // what the amounts 1, 2... mean, if the metric is a name
};

struct NotInstrumented {
    std::shared_ptr<const Key> routine;
    std::string_view reason;
};

struct Heading {
    std::string title;                    // "Process time by routine: 2.41 s in 241 samples"
    std::vector<std::string> notes;       // the runs, their wall time and states, filters, gaps
    std::vector<std::string> warnings;    // partial runs, damage, filters that match nothing
    std::vector<Total> totals;            // by metric
    std::vector<std::string> runs;        // those that are in, as Model::referenceTo names them
    std::vector<std::string> baseRuns{};  // in a comparison, where `runs` are NEW's
    std::vector<Field> times;             // wall time and the threads' states, in seconds
    std::vector<NotInstrumented> notInstrumented;  // but for what the user chose to leave out

    const Total* coverage() const;  // the first that is; null if none
};

struct Chart {
    Request request;  // with its query, metrics, viewpoints and element filled in
    Heading heading;
    std::vector<Column> columns;
    std::vector<std::string_view> fieldNames;  // all that the keys of its rows have
    std::vector<Row> rows;
    bool hasMarks = false;                       // it is source whose rows can have a LineMark
    std::optional<std::size_t> hottestRow;       // where a window should open
    std::shared_ptr<const Timeline> timeline{};  // if it is drawn as one
    std::shared_ptr<const Grid> grid{};          // likewise
};

// Throws UsageError for a request that no datafile could answer, and Error if these cannot: no run
// has the query, or nothing matches the element. The message has the cause and the cure.
Chart makeChart(const Model& model, const Request& request);

}  // namespace pca
