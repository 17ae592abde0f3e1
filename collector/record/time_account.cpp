#include "collector/record/time_account.h"

#include <algorithm>
#include <utility>

namespace pca {
namespace {

// How many intervals of time may wait for a sample of their own kind.
constexpr Microseconds patience = 4;

Microseconds excess(Microseconds value, Microseconds over) {
    return value > over ? value - over : 0;
}

}  // namespace

TimeAccount::TimeAccount(Microseconds start, Intervals intervals, Place unsampled)
    : start_(start),
      intervals_(intervals),
      unsampled_(unsampled),
      lastLook_(start),
      lastSample_(unsampled),
      waitingPlace_(unsampled) {
    lastReading_.time = start;
}

// A sample in the kernel takes the system time since the last such, and any other the user time.
// Splitting each sample instead would smear system time over the user code around it.
void TimeAccount::sample(const ClockReading& reading, Place place, bool inKernel) {
    lastReading_ = reading;
    lastSample_ = waitingPlace_ = place;
    const Microseconds uncharged = excess(reading.cpu.total, user_ + system_);
    const Microseconds system = std::min(uncharged, excess(reading.cpu.system, system_));
    const Microseconds user = uncharged - system;
    const Microseconds tooMuch = patience * intervals_.cpu;
    if (inKernel || system > tooMuch) chargeCpu(ThreadState::system, system, place, 1);
    if (!inKernel || user > tooMuch) chargeCpu(ThreadState::user, user, place, 1);
    if (inKernel) lastKernelSample_ = place;
    systemAtSample_ = system_ + (!inKernel && system <= tooMuch ? system : 0);
    userAtSample_ = user_ + (inKernel && user <= tooMuch ? user : 0);
}

void TimeAccount::readAtExit(const ClockReading& reading) {
    lastReading_ = reading;
    knowRestAt(reading.time, reading.cpu.total);
}

void TimeAccount::seenAsleep(Microseconds time, Microseconds cpu, Microseconds waiting,
                             const Place* place) {
    chargeWaiting(time, waiting);
    cpuSeen_ = cpu;
    knowRestAt(time, cpu);
    if (place != nullptr) sight(time, waitingPlace_ = *place);
    asleep_ = true;
    sighted_ = place != nullptr;
    lastLook_ = std::max(lastLook_, time);
}

void TimeAccount::seenRunnable(Microseconds time, Microseconds cpu, Microseconds waiting,
                               const Place* place) {
    chargeWaiting(time, waiting);
    cpuSeen_ = cpu;
    knowRestAt(lastReading_.time, lastReading_.cpu.total);
    waitingPlace_ = place != nullptr ? *place : lastSample_;
    asleep_ = sighted_ = false;
    lastLook_ = std::max(lastLook_, time);
}

void TimeAccount::unchanged(Microseconds time) {
    if (asleep_) knowRestAt(time, cpuSeen_);
    if (sighted_) sight(time, sightings_.back().place);
    lastLook_ = std::max(lastLook_, time);
}

bool TimeAccount::sampledLately(Microseconds time) const {
    constexpr Microseconds longestKernelTick = 10'000;
    return lastReading_.cpu.total != 0 &&
           time <= lastReading_.time + intervals_.cpu + longestKernelTick;
}

void TimeAccount::chargeCpu(ThreadState state, Microseconds duration, Place place,
                            std::uint32_t samples) {
    if (duration == 0) return;
    (state == ThreadState::user ? user_ : system_) += duration;
    slices_.push_back({lastReading_.time, duration, place, state, samples});
}

void TimeAccount::chargeWaiting(Microseconds time, Microseconds total) {
    const Microseconds duration = excess(total, waiting_);
    if (duration == 0) return;
    waiting_ = total;
    const auto samples = static_cast<std::uint32_t>(duration / intervals_.elapsed);
    slices_.push_back({time, duration, waitingPlace_, ThreadState::waiting, samples});
}

void TimeAccount::sight(Microseconds time, Place place) {
    if (!sighted_ || sightings_.back().place != place) {
        sightings_.push_back({time, 0, place, ThreadState::blocked, 0});
    }
    Slice& sighting = sightings_.back();
    sighting.end = time;
    sighting.duration += excess(time, lastLook_);
    ++sighting.samples;
}

// `cpu` must be no less than it was at that time; waiting_ is always read later.
void TimeAccount::knowRestAt(Microseconds time, Microseconds cpu) {
    restKnown_ = std::max(restKnown_, excess(time, start_ + cpu + waiting_));
}

// Scales the sightings to the blocked time that the clocks show. A sleep can have begun and ended
// only between two looks, which bounds how far each may grow.
void TimeAccount::chargeSightings() {
    Microseconds sighted = 0;
    for (const Slice& sighting : sightings_) sighted += sighting.duration;
    Microseconds available =
        std::min(restKnown_ - rest_, sighted + sightings_.size() * 2 * intervals_.elapsed);
    rest_ += available;

    std::size_t left = sightings_.size();
    for (Slice sighting : sightings_) {
        const Microseconds weight = sighting.duration;
        sighting.duration = available < sighted
                                ? static_cast<Microseconds>(static_cast<unsigned __int128>(weight) *
                                                            available / sighted)
                                : weight + (available - sighted) / left;
        available -= sighting.duration;
        sighted -= weight;
        --left;
        if (sighting.duration != 0) slices_.push_back(sighting);
    }
    // A sleep that goes on can then take its tail.
    const Place last = sighted_ ? sightings_.back().place : Place{};
    sightings_.clear();
    if (sighted_) sightings_.push_back({lastLook_, 0, last, ThreadState::blocked, 0});
}

// A thread that never gave up its processor was not blocked: a hypervisor took the time.
void TimeAccount::chargeUnsightedRest() {
    if (restKnown_ == rest_) return;
    const bool slept = asleep_ || lastReading_.voluntarySwitches != switchesSettled_;
    slices_.push_back({std::max(lastLook_, lastReading_.time), restKnown_ - rest_, unsampled_,
                       slept ? ThreadState::blocked : ThreadState::waiting, 0});
    rest_ = restKnown_;
}

std::vector<Slice> TimeAccount::settle() {
    chargeSightings();
    if (restKnown_ - rest_ > patience * intervals_.elapsed) chargeUnsightedRest();
    if (restKnown_ == rest_ && !asleep_) switchesSettled_ = lastReading_.voluntarySwitches;
    return std::exchange(slices_, {});
}

std::vector<Slice> TimeAccount::close() {
    chargeSightings();
    chargeUnsightedRest();
    lastReading_.time = std::max(lastLook_, lastReading_.time);
    const Microseconds uncharged =
        excess(std::max(cpuSeen_, lastReading_.cpu.total), user_ + system_);
    const Microseconds system = std::min(uncharged, excess(lastReading_.cpu.system, system_));
    const Microseconds held =
        lastKernelSample_ ? std::min(system, excess(systemAtSample_, system_)) : 0;
    chargeCpu(ThreadState::system, held, lastKernelSample_.value_or(unsampled_), 1);
    chargeCpu(ThreadState::system, system - held, unsampled_, 0);
    // What was still waiting for a sample of user code, as in a flood of calls.
    const Microseconds seen = std::min(uncharged - system, excess(userAtSample_, user_));
    chargeCpu(ThreadState::user, seen, lastSample_, 1);
    chargeCpu(ThreadState::user, uncharged - system - seen, unsampled_, 0);
    return std::exchange(slices_, {});
}

}  // namespace pca
