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
});

constexpr auto table = std::to_array<Category>({
    {"process-execution", "Process Execution", "Where the program's time goes", processExecution},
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
