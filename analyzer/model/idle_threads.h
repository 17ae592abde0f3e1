// Tells the threads that only stand by from those that the program is waiting for.
//
// A pool of a hundred sleeping threads has a hundred times the elapsed time of the one that works.
// But little running does not make a thread idle: the only thread of a program that is bound by
// I/O hardly runs either. So threads are ranked, and one is idle only beside a better one.
#pragma once

#include <limits>
#include <span>
#include <vector>

#include "common/datafile/records.h"

namespace pca {

struct ThreadLife {
    Microseconds start = std::numeric_limits<Microseconds>::max();
    Microseconds end = 0;
    double running = 0;
    double waiting = 0;
    double blocked = 0;
    double parked = 0;  // the part of `blocked` in calls that wait for other threads or processes
};

bool parksThread(unsigned systemCall);

// For the threads of one run.
std::vector<bool> findIdleThreads(std::span<const ThreadLife> threads);

}  // namespace pca
