#include "common/catalog/questions.h"

#include <array>
#include <vector>

#include "common/catalog/imported_questions.h"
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

constexpr auto ioUsage = std::to_array<Question>({
    {"io-places", "Where does I/O happen?", "I/O calls by routine", "io", ChartKind::histogram,
     "io", "calls", Viewpoint::routine},
    {"io-services", "Which I/O services are used?", "I/O calls by system call", "io",
     ChartKind::histogram, "io", "calls", Viewpoint::service},
    {"read-places", "Where are the reads?", "Reads by line", "io", ChartKind::histogram, "io",
     "reads", Viewpoint::line},
    {"read-counts", "How many reads are there?", "Reads by file", "io", ChartKind::histogram, "io",
     "reads", Viewpoint::file},
    {"write-places", "Where are the writes?", "Writes by line", "io", ChartKind::histogram, "io",
     "writes", Viewpoint::line},
    {"write-counts", "How many writes are there?", "Writes by file", "io", ChartKind::histogram,
     "io", "writes", Viewpoint::file},
    {"physical-reads", "Where are the physical reads?", "Blocks from a device, by routine", "io",
     ChartKind::histogram, "io", "physical-reads", Viewpoint::routine},
    {"physical-writes", "Where are the physical writes?", "Blocks for a device, by routine", "io",
     ChartKind::histogram, "io", "physical-writes", Viewpoint::routine},
    {"files", "Which files are used?", "I/O calls by file, pipe and socket", "io",
     ChartKind::histogram, "io", "calls", Viewpoint::file},
    {"blocks", "Which blocks are used?", "I/O calls by file and by the block at which they begin",
     "io", ChartKind::histogram, "io", "calls", Viewpoint::file, Viewpoint::block},
    {"file-keys", "Which file keys are used?", "I/O calls by device and inode", "io",
     ChartKind::histogram, "io", "calls", Viewpoint::fileKey},
    {"record-sizes", "What are the record sizes?", "I/O calls by the bytes that each moved", "io",
     ChartKind::histogram, "io", "calls", Viewpoint::size},
});

constexpr auto systemServices = std::to_array<Question>({
    {"service-places", "Where are system services called?", "System calls by routine", "services",
     ChartKind::histogram, "services", "calls", Viewpoint::routine},
    {"which-services", "Which system services are called?", "Calls of each system call", "services",
     ChartKind::histogram, "services", "calls", Viewpoint::service},
});

constexpr auto pageFaults = std::to_array<Question>({
    {"fault-places", "Where do page faults happen?", "Page faults by routine", "faults",
     ChartKind::histogram, "faults", "faults", Viewpoint::routine},
    {"fault-addresses", "Which addresses fault?", "Page faults by region and page", "faults",
     ChartKind::histogram, "faults", "faults", Viewpoint::region, Viewpoint::address},
});

constexpr auto adaTasking = std::to_array<Question>({
    {"switches", "Who switches context?", "Context switches by routine", "tasks",
     ChartKind::histogram, "tasks", "switches", Viewpoint::routine},
    {"task-names", "Which tasks switch, by name?", "Context switches by Ada task or thread",
     "tasks", ChartKind::histogram, "tasks", "switches", Viewpoint::task},
    {"task-types", "Which tasks switch, by type?", "Context switches by task type or start routine",
     "tasks", ChartKind::histogram, "tasks", "switches", Viewpoint::taskType},
    {"task-priorities", "Which tasks switch, by priority?", "Context switches by priority", "tasks",
     ChartKind::histogram, "tasks", "switches", Viewpoint::priority},
});

constexpr auto mpi = std::to_array<Question>({
    {"mpi-functions", "How much time is spent in MPI functions?",
     "Time in each MPI function, and outside MPI, over all ranks", "mpi", ChartKind::histogram,
     "mpi", "time", Viewpoint::function},
    {"mpi-messages", "Who sends messages to whom?", "Bytes by sending and receiving rank", "mpi",
     ChartKind::histogram, "messages", "bytes", Viewpoint::sendRank, Viewpoint::receiveRank},
    {"load-imbalance", "Where is the load imbalance?",
     "Waiting in MPI, blamed on the routines that share their work unevenly", "mpi",
     ChartKind::tree, "mpi", "imbalance", Viewpoint::routine},
    {"late-ranks", "Who keeps the others waiting?",
     "Waiting in MPI, charged to the late rank and to what it ran meanwhile", "mpi",
     ChartKind::histogram, "mpi", "caused-wait", Viewpoint::rank, Viewpoint::routine},
});

constexpr auto importedProfile = std::to_array<Question>({
    {"profile-time", "Where does the profile's time go?", "Time by region, over all threads",
     "cube", ChartKind::histogram, "cube", "time", Viewpoint::routine},
    {"profile-visits", "Which regions are visited most?", "Entries of each region", "cube",
     ChartKind::histogram, "cube", "visits", Viewpoint::routine},
    {"profile-tree", "What is the profile's call tree?", "Time by call path", "cube",
     ChartKind::tree, "cube", "time", Viewpoint::routine},
    {"profile-imbalance", "Where is the profile's imbalance?",
     "Waiting in MPI, blamed on the regions that share their work unevenly", "cube",
     ChartKind::tree, "cube", "imbalance", Viewpoint::routine},
});

constexpr auto table = std::to_array<Category>({
    {"process-execution", "Process Execution", "Where the program's time goes", processExecution},
    {"execution-counts", "Execution Counts", "Exactly how often the code runs", executionCounts},
    {"coverage", "Coverage", "Which code the tests have run", coverage},
    {"dynamic-calls", "Dynamic Calls", "Exactly who calls whom", dynamicCalls},
    {"io-usage", "I/O Usage", "What the program reads and writes", ioUsage},
    {"system-services", "System Services", "What the program asks of the kernel", systemServices},
    {"page-faults", "Page Faults", "Where memory is first touched", pageFaults},
    {"ada-tasking", "Ada Tasking", "How tasks and threads take turns", adaTasking},
    {"mpi", "MPI", "How ranks communicate, and who waits for whom", mpi},
    {"imported-profile", "Imported Profile", "What Score-P measured", importedProfile},
});

}  // namespace

std::span<const Category> categories() {
    return std::span(table).first(table.size() - 1);
}

std::span<const Category> categoriesWithImported() {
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
