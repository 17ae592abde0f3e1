// The observers of the calls that post sends and receives.

#include <unordered_map>

#include "collector/mpi/requests.h"

namespace pca::mpi {
namespace {

using Kind = MpiStep::Kind;

// For a program that ignores the status, which we cannot.
class Status {
public:
    Status(Call& call, int index) : status_(call.argument<MPI_Status*>(index)) {
        if (status_ == MPI_STATUS_IGNORE) call.replaceArgument(index, status_ = &own_);
    }
    Status(const Status&) = delete;
    Status& operator=(const Status&) = delete;

    const MPI_Status& operator*() const { return *status_; }

private:
    MPI_Status own_;
    MPI_Status* status_;
};

// The arguments are a count and its type, and a peer and its tag. Empty for MPI_PROC_NULL.
std::optional<MpiStep> stepOf(const Call& call, Kind kind, const Communicator& communicator,
                              int countIndex, int peerIndex) {
    const int peer = call.argument<int>(peerIndex);
    if (peer == MPI_PROC_NULL) return std::nullopt;
    return MpiStep{0,
                   0,
                   call.bytes(countIndex),
                   0,
                   communicator.worldRankOf(peer),
                   call.argument<std::uint32_t>(peerIndex + 1),
                   kind};
}

// A receive that was too long for its buffer has still taken its message.
bool makeReceive(Call& call) {
    return call.make() || call.failedWith(MPI_ERR_TRUNCATE);
}

// `first` is the Mode, and `second` the Kind.
void observePosting(Call& call, const Observer& observer) {
    if (!call.make()) return;
    const auto& communicator = communicatorOf(call.argument<MPI_Comm>(5));
    if (!communicator) return;
    auto step = stepOf(call, static_cast<Kind>(observer.second), *communicator, 1, 3);
    if (!step) return;
    const bool later = observer.first == persistent;
    if (!later) begin(call.report, *communicator, *step);
    if (observer.first == blocking) return;
    keep(*call.argument<MPI_Request*>(6), {communicator, *step, 0, later, !later});
}

void receiveNow(Call& call, Communicator& communicator, const MPI_Status& status, int countIndex) {
    const bool truncated = call.failedWith(MPI_ERR_TRUNCATE);
    MpiStep step{0, 0, truncated ? call.bytes(countIndex) : 0, 0, 0, 0, Kind::receive};
    begin(call.report, communicator, step);
    finishReceive(call.report, communicator, step, status, truncated);
}

void observeReceive(Call& call, const Observer& /*receive*/) {
    const Status status(call, 6);
    if (!makeReceive(call)) return;
    const auto& communicator = communicatorOf(call.argument<MPI_Comm>(5));
    if (communicator) receiveNow(call, *communicator, *status, 1);
}

// `first` is where the communicator is, and `second` the count to receive.
void observeExchange(Call& call, const Observer& observer) {
    const Status status(call, observer.first + 1);
    if (!makeReceive(call)) return;
    const auto& communicator = communicatorOf(call.argument<MPI_Comm>(observer.first));
    if (!communicator) return;
    if (auto step = stepOf(call, Kind::send, *communicator, 1, 3)) {
        begin(call.report, *communicator, *step);
    }
    receiveNow(call, *communicator, *status, observer.second);
}

// MPICH leaves the status of the next unset.
#ifdef MPICH
constexpr bool exchangeHasStatus = false;
#else
constexpr bool exchangeHasStatus = true;
#endif

void observeImmediateExchange(Call& call, const Observer& observer) {
    if (!call.make()) return;
    const auto& communicator = communicatorOf(call.argument<MPI_Comm>(observer.first));
    if (!communicator) return;
    if (auto step = stepOf(call, Kind::send, *communicator, 1, 3)) {
        begin(call.report, *communicator, *step);
    }
    auto step = stepOf(call, Kind::receive, *communicator, observer.second, observer.first - 2);
    if (!step || (!exchangeHasStatus && !namesItsMessage(*step))) return;
    begin(call.report, *communicator, *step);
    keep(*call.argument<MPI_Request*>(observer.first + 1),
         {communicator, *step, 0, false, true, false, !exchangeHasStatus});
}

// A matched probe takes its message, so it has the receive's place in the order.
std::unordered_map<MPI_Message, Operation>& probed() {
    static auto& operations = *new std::unordered_map<MPI_Message, Operation>;
    return operations;
}

// `first` is where the message goes, and `second` the flag, if there is one.
void observeMatchedProbe(Call& call, const Observer& observer) {
    if (!call.make()) return;
    if (observer.second != 0 && *call.argument<int*>(observer.second) == 0) {
        return call.report.foundNothing();
    }
    const auto& communicator = communicatorOf(call.argument<MPI_Comm>(2));
    MPI_Message message = *call.argument<MPI_Message*>(observer.first);
    if (!communicator || message == MPI_MESSAGE_NO_PROC) return;
    Operation operation{
        communicator, {0, 0, 0, 0, agent::outsideWorld, 0, Kind::receive}, 0, false, true};
    begin(call.report, *communicator, operation.step);
    const auto lock = lockTables();
    probed()[message] = std::move(operation);
}

std::optional<Operation> takeProbed(const Call& call) {
    const auto* message = call.argument<MPI_Message*>(3);
    if (message == nullptr) return std::nullopt;
    const auto lock = lockTables();
    auto found = probed().extract(*message);
    return found ? std::optional(std::move(found.mapped())) : std::nullopt;
}

void observeMatchedReceive(Call& call, const Observer& /*receive*/) {
    auto operation = takeProbed(call);
    const Status status(call, 4);
    if (!makeReceive(call) || !operation) return;
    operation->step.bytes = call.bytes(1);
    finish(call.report, *operation, *status, call.failedWith(MPI_ERR_TRUNCATE));
}

void observeImmediateMatchedReceive(Call& call, const Observer& /*receive*/) {
    auto operation = takeProbed(call);
    if (!call.make() || !operation) return;
    operation->step.bytes = call.bytes(1);
    keep(*call.argument<MPI_Request*>(4), std::move(*operation));
}

// `first` is where the flag is.
void observePoll(Call& call, const Observer& observer) {
    if (call.make() && *call.argument<int*>(observer.first) == 0) call.report.foundNothing();
}

constexpr int sends = static_cast<int>(Kind::send);
constexpr int receives = static_cast<int>(Kind::receive);

constexpr std::array<Observer, 25> observers{{
    {"Send", observePosting, blocking, sends},
    {"Bsend", observePosting, blocking, sends},
    {"Rsend", observePosting, blocking, sends},
    {"Ssend", observePosting, blocking, sends},
    {"Isend", observePosting, immediate, sends},
    {"Ibsend", observePosting, immediate, sends},
    {"Irsend", observePosting, immediate, sends},
    {"Issend", observePosting, immediate, sends},
    {"Send_init", observePosting, persistent, sends},
    {"Bsend_init", observePosting, persistent, sends},
    {"Rsend_init", observePosting, persistent, sends},
    {"Ssend_init", observePosting, persistent, sends},
    {"Recv", observeReceive},
    {"Irecv", observePosting, immediate, receives},
    {"Recv_init", observePosting, persistent, receives},
    {"Sendrecv", observeExchange, 10, 6},
    {"Sendrecv_replace", observeExchange, 7, 1},
    {"Isendrecv", observeImmediateExchange, 10, 6},
    {"Isendrecv_replace", observeImmediateExchange, 7, 1},
    {"Mprobe", observeMatchedProbe, 3},
    {"Improbe", observeMatchedProbe, 4, 3},
    {"Mrecv", observeMatchedReceive},
    {"Imrecv", observeImmediateMatchedReceive},
    {"Iprobe", observePoll, 3},
    {"Win_test", observePoll, 1},
}};

}  // namespace

const Observer* messageObserver(std::string_view function) {
    return observerIn(observers, function);
}

}  // namespace pca::mpi
