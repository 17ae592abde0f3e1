#include "common/catalog/queries.h"

#include <algorithm>
#include <array>

#include "common/catalog/row_named.h"

namespace pca {
namespace {

constexpr auto cpuMetrics = std::to_array<Metric>({
    {"time", "Process time", secondsUnit, "sum", "Time on a processor"},
    {"user", "User time", secondsUnit, "sum", "Time on a processor, in the program's code"},
    {"system", "System time", secondsUnit, "sum", "Time on a processor, in the kernel"},
});
constexpr std::array cpuViewpoints{Viewpoint::caller, Viewpoint::stack, Viewpoint::service};

constexpr auto elapsedMetrics = std::to_array<Metric>({
    {"time", "Elapsed time", secondsUnit, "sum", "Time on the clock, added over all threads"},
});
constexpr std::array elapsedViewpoints{Viewpoint::caller, Viewpoint::stack, Viewpoint::state,
                                       Viewpoint::service, Viewpoint::activity};

constexpr Unit callsUnit{"calls"};
constexpr Metric callsMade{"calls-made", "Calls made", callsUnit, "sum",
                           "Calls that the code made"};

constexpr auto countsMetrics = std::to_array<Metric>({
    {"count",
     "Count",
     {"executions"},
     "sum",
     "A routine's entries, or a line's or codepath's executions"},
    callsMade,
    {"instructions", "Instructions", {"instructions"}, "sum", "Machine instructions executed"},
});
constexpr std::array countsViewpoints{Viewpoint::codepath, Viewpoint::caller};

constexpr Unit pointsUnit{"points"};
constexpr auto coverageMetrics = std::to_array<Metric>({
    {"covered", "Covered", pointsUnit, "union", "Points that ran"},
    {"uncovered", "Uncovered", pointsUnit, "union", "Points that did not run, and should have"},
    {"accepted", "Accepted", pointsUnit, "union", "Points that did not run, and are excused"},
    {"points", "Points", pointsUnit, "union", "Covered, uncovered and accepted points together"},
});
constexpr std::array coverageViewpoints{Viewpoint::codepath, Viewpoint::branch};

constexpr auto callsMetrics = std::to_array<Metric>({
    {"calls", "Calls", callsUnit, "sum", "Calls that a routine received"},
    callsMade,
});
constexpr std::array callsViewpoints{Viewpoint::caller, Viewpoint::stack};

constexpr auto servicesMetrics = std::to_array<Metric>({
    {"calls", "System calls", callsUnit, "sum", "Calls of the kernel"},
    {"time", "Time in calls", fineSecondsUnit, "sum", "Time on the clock, inside system calls"},
    {"errors", "Errors", callsUnit, "sum", "System calls that failed"},
});
constexpr std::array servicesViewpoints{Viewpoint::caller, Viewpoint::stack, Viewpoint::service,
                                        Viewpoint::error, Viewpoint::duration};

constexpr Unit bytesUnit{"bytes"};
constexpr Unit blocksUnit{"blocks"};
constexpr auto ioMetrics = std::to_array<Metric>({
    {"calls", "I/O calls", callsUnit, "sum", "Calls that read, write, send, receive or copy"},
    {"reads", "Reads", callsUnit, "sum", "Calls that read or receive"},
    {"writes", "Writes", callsUnit, "sum", "Calls that write or send"},
    {"bytes-read", "Bytes read", bytesUnit, "sum", "Bytes that were read or received"},
    {"bytes-written", "Bytes written", bytesUnit, "sum", "Bytes that were written or sent"},
    {"mean-size", "Mean size", bytesUnit, "mean", "Bytes in a read or write, on average"},
    {"physical-reads", "Physical reads", blocksUnit, "sum", "Blocks of 512 bytes from a device"},
    {"physical-writes", "Physical writes", blocksUnit, "sum", "Blocks of 512 bytes for a device"},
    {"time", "I/O time", fineSecondsUnit, "sum", "Time on the clock, inside I/O calls"},
});
constexpr std::array ioViewpoints{Viewpoint::caller, Viewpoint::stack,    Viewpoint::service,
                                  Viewpoint::error,  Viewpoint::duration, Viewpoint::file,
                                  Viewpoint::size,   Viewpoint::block,    Viewpoint::fileKey};

constexpr Unit faultsUnit{"faults"};
constexpr auto faultsMetrics = std::to_array<Metric>({
    {"faults", "Page faults", faultsUnit, "sum", "Touches of a page that the kernel had to supply"},
    {"major", "Major faults", faultsUnit, "sum", "Page faults that waited for a device"},
});
constexpr std::array faultsViewpoints{Viewpoint::caller, Viewpoint::stack, Viewpoint::address,
                                      Viewpoint::region};

constexpr Unit switchesUnit{"switches"};
constexpr auto tasksMetrics = std::to_array<Metric>({
    {"switches", "Context switches", switchesUnit, "sum", "Times that a thread left its processor"},
    {"voluntary", "Voluntary switches", switchesUnit, "sum", "Times that it had to wait"},
    {"preempted", "Preemptions", switchesUnit, "sum", "Times that another thread took its place"},
});
constexpr std::array tasksViewpoints{Viewpoint::caller, Viewpoint::stack, Viewpoint::service};

constexpr Unit rankUnit{"rank"};
constexpr Unit functionUnit{"function"};
constexpr auto mpiMetrics = std::to_array<Metric>({
    {"time", "Time", fineSecondsUnit, "sum", "Time on the clock, inside MPI and outside it"},
    {"calls", "MPI calls", callsUnit, "sum", "Calls of MPI functions"},
    {"bytes-sent", "Bytes sent", bytesUnit, "sum", "Bytes given to messages and collectives"},
    {"bytes-received", "Bytes received", bytesUnit, "sum", "Bytes that those brought"},
    {"work", "Work", fineSecondsUnit, "sum", "Time, less idleness"},
    {"idleness", "Idleness", fineSecondsUnit, "sum", "Time in MPI, waiting for another rank"},
    {"imbalance", "Imbalance", fineSecondsUnit, "sum",
     "Idleness, blamed on the nearest caller that takes all ranks equally long"},
    {"caused-wait", "Caused wait", fineSecondsUnit, "sum",
     "Idleness, charged to what the late rank ran meanwhile"},
    {"duration", "Duration", fineSecondsUnit, "sum", "From a call's entry to its exit"},
    {"entry-time", "Entry time", fineSecondsUnit, "minimum", "When a call began"},
    {"exit-time", "Exit time", fineSecondsUnit, "maximum", "When a call returned"},
    {"rank", "Rank", rankUnit, "fair", "The rank that made a call"},
    {"function", "Function", functionUnit, "fair", "The function that was called"},
});
constexpr std::array mpiViewpoints{
    Viewpoint::caller,   Viewpoint::stack,    Viewpoint::function,  Viewpoint::entryTime,
    Viewpoint::exitTime, Viewpoint::duration, Viewpoint::bytesSent, Viewpoint::bytesReceived};

constexpr auto messagesMetrics = std::to_array<Metric>({
    {"messages", "Messages", {"messages"}, "sum", "Messages from one rank to another"},
    {"bytes", "Bytes", bytesUnit, "sum", "Bytes in messages"},
    {"time", "Time under way", fineSecondsUnit, "sum", "Time on the clock, from send to receive"},
    {"duration", "Duration", fineSecondsUnit, "sum", "From a message's send to its receive"},
    {"send-time", "Send time", fineSecondsUnit, "minimum", "When the send began"},
    {"receive-time", "Receive time", fineSecondsUnit, "maximum", "When the receive was complete"},
    {"send-rank", "Send rank", rankUnit, "fair", "The rank that sent a message"},
    {"receive-rank", "Receive rank", rankUnit, "fair", "The rank that a message was for"},
    {"communicator", "Communicator", {"communicator"}, "fair", "The communicator of a message"},
    {"tag", "Tag", {"tag"}, "fair", "The tag of a message"},
    {"send-function", "Send function", functionUnit, "fair", "The function that began the send"},
    {"receive-function", "Receive function", functionUnit, "fair",
     "The function that completed the receive"},
});
constexpr std::array messagesViewpoints{
    Viewpoint::caller,       Viewpoint::stack,           Viewpoint::sendRank,
    Viewpoint::receiveRank,  Viewpoint::communicator,    Viewpoint::tag,
    Viewpoint::sendFunction, Viewpoint::receiveFunction, Viewpoint::sendTime,
    Viewpoint::receiveTime,  Viewpoint::duration,        Viewpoint::bytes};

// Those that all of Score-P's profiles have.
constexpr auto cubeMetrics = std::to_array<Metric>({
    {"time", "Time", fineSecondsUnit, "sum", "Time on the clock, added over all threads"},
    {"visits", "Visits", {"occurrences"}, "sum", "Times that a region was entered"},
});
constexpr std::array cubeViewpoints{
    Viewpoint::image, Viewpoint::module, Viewpoint::routine, Viewpoint::line, Viewpoint::caller,
    Viewpoint::stack, Viewpoint::thread, Viewpoint::process, Viewpoint::rank, Viewpoint::run};

constexpr std::array commonViewpoints{Viewpoint::image, Viewpoint::module,   Viewpoint::routine,
                                      Viewpoint::line,  Viewpoint::thread,   Viewpoint::process,
                                      Viewpoint::task,  Viewpoint::taskType, Viewpoint::priority,
                                      Viewpoint::run,   Viewpoint::time,     Viewpoint::event,
                                      Viewpoint::rank};

constexpr auto table = std::to_array<Query>({
    {"cpu", "Process time", cpuMetrics, cpuViewpoints, Charge::innermost, Method::sampled,
     "Where the program uses a processor"},
    {"elapsed", "Elapsed time", elapsedMetrics, elapsedViewpoints, Charge::ownCode, Method::sampled,
     "Where each thread spends its life, whether running, waiting or blocked"},
    {"counts", "Execution counts", countsMetrics, countsViewpoints, Charge::innermost,
     Method::counted, "Exactly how often each routine, line and codepath runs"},
    {"coverage", "Coverage", coverageMetrics, coverageViewpoints, Charge::ownCode, Method::covered,
     "Which routines, lines, codepaths and branches have run"},
    {"calls", "Dynamic calls", callsMetrics, callsViewpoints, Charge::innermost,
     Method::callsTraced, "Exactly who calls whom, as a tree"},
    {"services", "System services", servicesMetrics, servicesViewpoints, Charge::ownCode,
     Method::recorded, "Every system call, with its duration and result"},
    {"io", "I/O", ioMetrics, ioViewpoints, Charge::ownCode, Method::recorded,
     "Every read and write of files, pipes, sockets and terminals"},
    {"faults", "Page faults", faultsMetrics, faultsViewpoints, Charge::ownCode, Method::recorded,
     "Where memory is first touched, and at which addresses"},
    {"tasks", "Context switches", tasksMetrics, tasksViewpoints, Charge::ownCode, Method::recorded,
     "Where threads and Ada tasks give up their processors"},
    {"mpi", "MPI functions", mpiMetrics, mpiViewpoints, Charge::ownCode, Method::recorded,
     "Every MPI call of every rank, and who waits for whom", "elapsed"},
    {"messages", "MPI messages", messagesMetrics, messagesViewpoints, Charge::ownCode,
     Method::recorded, "Every message, from its send to its receive", "elapsed", "mpi"},
    {"cube", "Imported profile", cubeMetrics, cubeViewpoints, Charge::innermost, Method::recorded,
     "A Cube profile of Score-P's, with its own metrics"},
});

}  // namespace

std::span<const Query> queries() {
    return table;
}

const Query& queryNamed(std::string_view name) {
    return rowNamed(table, name, "query");
}

bool canShareRun(const Query& one, const Query& other) {
    if (one.isImported() || other.isImported()) return false;
    const auto samples = [](const Query& query) {
        return query.isSampled() ||
               (!query.implies.empty() && queryNamed(query.implies).isSampled());
    };
    return !(one.isExact() && samples(other)) && !(samples(one) && other.isExact());
}

bool hasViewpoint(const Query& query, Viewpoint viewpoint) {
    return (!query.isImported() && std::ranges::count(commonViewpoints, viewpoint) > 0) ||
           std::ranges::count(query.ownViewpoints, viewpoint) > 0;
}

std::vector<Viewpoint> viewpointsOf(const Query& query) {
    std::vector<Viewpoint> found;
    for (const ViewpointInfo& info : viewpoints()) {
        if (info.id != Viewpoint::stack && hasViewpoint(query, info.id)) found.push_back(info.id);
    }
    return found;
}

}  // namespace pca
