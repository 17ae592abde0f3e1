#include "common/catalog/questions.h"

#include <array>
#include <vector>

#include "common/catalog/row_named.h"

namespace pca {
namespace {

constexpr auto processExecution = std::to_array<Question>({
    {"elapsed-time", "Where is the elapsed time spent?",
     "Time on the clock by routine, waits and I/O included", "elapsed,cpu", ChartKind::histogram,
     "elapsed", "time", Viewpoint::routine},
    {"process-time", "Where is the process time spent?", "Time on a processor by routine",
     "cpu,elapsed", ChartKind::histogram, "cpu", "time", Viewpoint::routine},
    {"system-time", "Where is the system time spent?",
     "Time that the kernel works for the program, by routine", "cpu,elapsed", ChartKind::histogram,
     "cpu", "system", Viewpoint::routine},
    {"bound", "Is it bound by computing or by I/O?",
     "How much of the time the program runs, waits for a processor, and is blocked", "elapsed,cpu",
     ChartKind::histogram, "elapsed", "time", Viewpoint::state},
    {"run-most", "Which routines are run most?", "Exact entries by routine, from a run of its own",
     "counts", ChartKind::histogram, "counts", "count", Viewpoint::routine},
    {"call-most", "Which routines make the most calls?",
     "Exact calls made by routine, from a run of its own", "counts", ChartKind::histogram, "counts",
     "calls-made", Viewpoint::routine},
});

constexpr auto executionCounts = std::to_array<Question>({
    {"line-counts", "Which lines are run most?", "Executions by line", "counts",
     ChartKind::histogram, "counts", "count", Viewpoint::line},
    {"routine-counts", "Which routines are run most?", "Entries by routine", "counts",
     ChartKind::histogram, "counts", "count", Viewpoint::routine},
    {"module-counts", "Which modules are run most?", "Entries of routines, by source file",
     "counts", ChartKind::histogram, "counts", "count", Viewpoint::module},
    {"calls-made", "Which routines make the most calls?",
     "Calls made by routine, those to libraries included", "counts", ChartKind::histogram, "counts",
     "calls-made", Viewpoint::routine},
});

constexpr auto coverage = std::to_array<Question>({
    {"percent-covered", "What percentage is covered?",
     "The share of each source file that ran, the worst first", "coverage", ChartKind::histogram,
     "coverage", "covered", Viewpoint::module},
    {"covered", "What is covered?", "How much of each routine ran", "coverage", ChartKind::table,
     "coverage", "covered", Viewpoint::routine},
    {"uncovered", "What is not covered?", "The routines with the most code that never ran",
     "coverage", ChartKind::histogram, "coverage", "uncovered", Viewpoint::routine},
    {"accepted", "What is acceptably not covered?",
     "Code that never ran and is excused from testing", "coverage", ChartKind::histogram,
     "coverage", "accepted", Viewpoint::routine},
});

constexpr auto dynamicCalls = std::to_array<Question>({
    {"call-tree", "What is the call tree?", "Every chain of calls, with exact counts", "calls",
     ChartKind::tree, "calls", "calls", Viewpoint::routine},
    {"who-calls-whom", "Who calls whom?", "Calls by caller and routine, indirect ones included",
     "calls", ChartKind::table, "calls", "calls", Viewpoint::caller, Viewpoint::routine},
    {"who-calls-most", "Who calls most?", "Calls made by routine", "calls", ChartKind::histogram,
     "calls", "calls-made", Viewpoint::routine},
});

constexpr auto table = std::to_array<Category>({
    {"process-execution", "Process Execution", "Where the program's time goes", processExecution},
    {"execution-counts", "Execution Counts", "Exactly how often the code runs", executionCounts},
    {"coverage", "Coverage", "Which code the tests have run", coverage},
    {"dynamic-calls", "Dynamic Calls", "Exactly who calls whom", dynamicCalls},
});

}  // namespace

std::span<const Category> categories() {
    return table;
}

const Question& questionNamed(std::string_view name) {
    static const std::vector<Question> all = [] {
        std::vector<Question> questions;
        for (const Category& category : table) {
            questions.insert(questions.end(), category.questions.begin(), category.questions.end());
        }
        return questions;
    }();
    return rowNamed(all, name, "question");
}

}  // namespace pca
