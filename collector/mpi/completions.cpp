// The observers of the calls that start, wait for, test and drop requests.

#include <algorithm>
#include <vector>

#include "collector/mpi/requests.h"

namespace pca::mpi {
namespace {

// Most calls have few requests.
template <class Value>
class Room {
public:
    explicit Room(int count) {
        if (count > static_cast<int>(few_.size())) many_.resize(count);
    }
    Value* data() { return many_.empty() ? few_.data() : many_.data(); }

private:
    std::array<Value, 16> few_;
    std::vector<Value> many_;
};

// A call's requests as they were before it, since MPI sets those that it completes to null.
class Completion {
public:
    Completion(Call& call, int count, const MPI_Request* requests, int statusCount,
               int statusesIndex)
        : call_(call),
          requests_(count),
          own_(statusCount),
          statuses_(call.argument<MPI_Status*>(statusesIndex)) {
        if (requests != nullptr) std::copy_n(requests, std::max(count, 0), requests_.data());
        if (statuses_ == MPI_STATUS_IGNORE || statuses_ == MPI_STATUSES_IGNORE) {
            call.replaceArgument(statusesIndex, statuses_ = own_.data());
        }
    }

    // A request may be complete although the call failed.
    bool make() {
        if (call_.make()) return true;
        errorsInStatuses_ = call_.failedWith(MPI_ERR_IN_STATUS);
        return errorsInStatuses_ || call_.failedWith(MPI_ERR_TRUNCATE);
    }

    void complete(int request, int status) {
        MPI_Request handle = requests_.data()[request];
        if (handle == MPI_REQUEST_NULL) return;
        const int error =
            errorsInStatuses_ ? statuses_[status].MPI_ERROR : static_cast<int>(call_.result());
        if (isOfClass(error, MPI_ERR_PENDING)) return;
        if (const auto operation = takeCompleted(handle, began_)) {
            finish(call_.report, *operation, statuses_[status], isOfClass(error, MPI_ERR_TRUNCATE));
        }
    }

    // True if the call has a flag there, and it says that nothing was complete.
    bool foundNothing(int flagIndex) {
        const bool nothing = flagIndex != 0 && *call_.argument<int*>(flagIndex) == 0;
        if (nothing) call_.report.foundNothing();
        return nothing;
    }

private:
    Call& call_;
    Room<MPI_Request> requests_;
    Room<MPI_Status> own_;
    MPI_Status* statuses_;
    Moment began_ = currentMoment();
    bool errorsInStatuses_ = false;
};

// In these four, `first` is where the statuses are, and `second` a test's flag.
void observeOne(Call& call, const Observer& observer) {
    Completion completion(call, 1, call.argument<MPI_Request*>(0), 1, observer.first);
    if (completion.make() && !completion.foundNothing(observer.second)) completion.complete(0, 0);
}

// It leaves the request to a later call, which then finds nothing more to tell.
void observeStatus(Call& call, const Observer& observer) {
    MPI_Request request = call.argument<MPI_Request>(0);
    Completion completion(call, 1, &request, 1, observer.first);
    if (completion.make() && !completion.foundNothing(observer.second)) completion.complete(0, 0);
}

void observeAll(Call& call, const Observer& observer) {
    const int count = call.argument<int>(0);
    Completion completion(call, count, call.argument<MPI_Request*>(1), count, observer.first);
    if (!completion.make() || completion.foundNothing(observer.second)) return;
    for (int i = 0; i < count; ++i) completion.complete(i, i);
}

void observeAny(Call& call, const Observer& observer) {
    Completion completion(call, call.argument<int>(0), call.argument<MPI_Request*>(1), 1,
                          observer.first);
    if (!completion.make() || completion.foundNothing(observer.second)) return;
    const int index = *call.argument<int*>(2);
    index != MPI_UNDEFINED ? completion.complete(index, 0) : call.report.foundNothing();
}

void observeSome(Call& call, const Observer& /*some*/) {
    const int count = call.argument<int>(0);
    Completion completion(call, count, call.argument<MPI_Request*>(1), count, 4);
    if (!completion.make() || completion.foundNothing(2)) return;
    const int completed = *call.argument<int*>(2);  // MPI_UNDEFINED is negative
    for (int i = 0; i < completed; ++i) completion.complete(call.argument<int*>(3)[i], i);
}

// `first` is where the requests are, which is after their count if there is one.
void observeStart(Call& call, const Observer& observer) {
    const int count = observer.first == 0 ? 1 : call.argument<int>(0);
    auto* requests = call.argument<MPI_Request*>(observer.first);
    Room<MPI_Request> before(count);
    if (requests != nullptr) std::copy_n(requests, std::max(count, 0), before.data());
    if (!call.make() || requests == nullptr) return;
    for (int i = 0; i < count; ++i) start(call.report, before.data()[i], requests[i]);
}

void observeCancel(Call& call, const Observer& /*cancel*/) {
    if (const auto* request = call.argument<MPI_Request*>(0)) noteCancel(*request);
    call.make();
}

void observeFree(Call& call, const Observer& /*free*/) {
    if (const auto* request = call.argument<MPI_Request*>(0)) forget(call.report, *request);
    call.make();
}

constexpr std::array<Observer, 13> observers{{
    {"Wait", observeOne, 1},
    {"Test", observeOne, 2, 1},
    {"Request_get_status", observeStatus, 2, 1},
    {"Waitall", observeAll, 2},
    {"Testall", observeAll, 3, 2},
    {"Waitany", observeAny, 3},
    {"Testany", observeAny, 4, 3},
    {"Waitsome", observeSome},
    {"Testsome", observeSome},
    {"Start", observeStart, 0},
    {"Startall", observeStart, 1},
    {"Cancel", observeCancel},
    {"Request_free", observeFree},
}};

}  // namespace

const Observer* completionObserver(std::string_view function) {
    return observerIn(observers, function);
}

}  // namespace pca::mpi
