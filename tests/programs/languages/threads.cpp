// Threads that the C++ library starts, with names and priorities. Each sleeps a known number of
// times.
#include <pthread.h>
#include <sys/resource.h>
#include <unistd.h>

#include <thread>

namespace crew {

void produce() {
    pthread_setname_np(pthread_self(), "producer");
    for (int i = 0; i < 30; ++i) usleep(1000);
}

void consume() {
    pthread_setname_np(pthread_self(), "consumer");
    setpriority(PRIO_PROCESS, gettid(), 19);
    for (int i = 0; i < 10; ++i) usleep(1000);
}

}  // namespace crew

int main() {
    const std::jthread producer(crew::produce);
    const std::jthread consumer(crew::consume);
}
