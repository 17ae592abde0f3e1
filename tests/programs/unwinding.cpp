// Leaves frames by other ways than returning, and walks its own stack.
// Built with -fnon-call-exceptions, so that a fault can become an exception.
#include <dlfcn.h>
#include <execinfo.h>
#include <ucontext.h>

#include <csetjmp>
#include <csignal>
#include <stdexcept>

#include "modes.h"
#include "plugin_host.h"

struct Announcer {
    const char* name;
    ~Announcer() { printf("destroyed %s\n", name); }
};

extern "C" {

ROUTINE void throwFrom(int depth) {
    if (depth == 0) throw std::runtime_error("thrown");
    if (depth < 0) return;
    try {
        throwFrom(depth - 1);
    } catch (const std::exception&) {
        throw;
    }
}

ROUTINE void throwAndCatch() {
    try {
        throwFrom(5);
        EXPECT(false);
    } catch (const std::runtime_error& error) {
        EXPECT(strcmp(error.what(), "thrown") == 0);
    }
}

ROUTINE void rethrows() {
    tell("cpu", __func__, 2 * phase);
    FOR_CPU_SECONDS(2 * phase) throwAndCatch();
}

static sigjmp_buf landing;

ROUTINE void jumpBack(int /*signal*/) {
    siglongjmp(landing, 1);
}

ROUTINE void jumpOnce(bool fromHandler) {
    if (sigsetjmp(landing, 1) != 0) return;
    if (fromHandler) raise(SIGUSR1);
    EXPECT(!fromHandler);
    jumpBack(0);
}

ROUTINE void jumps() {
    signal(SIGUSR1, jumpBack);
    tell("cpu", __func__, 2 * phase);
    FOR_CPU_SECONDS(phase) jumpOnce(false);
    FOR_CPU_SECONDS(phase) jumpOnce(true);
}

static ucontext_t mainContext;
static ucontext_t coroutineContext;

ROUTINE void inCoroutine() {
    for (int i = 0; i < 10000; ++i) swapcontext(&coroutineContext, &mainContext);
    WORK();
    throwAndCatch();
}

ROUTINE void afterCoroutine() {
    WORK();
}

ROUTINE void swapsContexts() {
    static char stack[1 << 16];
    getcontext(&coroutineContext);
    coroutineContext.uc_stack = {.ss_sp = stack, .ss_flags = 0, .ss_size = sizeof stack};
    coroutineContext.uc_link = &mainContext;
    makecontext(&coroutineContext, inCoroutine, 0);
    for (int i = 0; i <= 10000; ++i) swapcontext(&mainContext, &coroutineContext);
    afterCoroutine();
}

static pthread_barrier_t ready;

ROUTINE void blockForever() {
    const Announcer inner{"inner"};
    int ends[2];
    char byte = 0;
    EXPECT(pipe(ends) == 0);
    pthread_barrier_wait(&ready);
    EXPECT(read(ends[0], &byte, 1) == 1);
}

ROUTINE void* untilCancelled(void* unused) {
    const Announcer outer{"outer"};
    WORK();
    blockForever();
    return unused;
}

ROUTINE void cancelsThread() {
    pthread_barrier_init(&ready, nullptr, 2);
    const pthread_t thread = startThread(untilCancelled);
    pthread_barrier_wait(&ready);
    usleep(50000);
    pthread_cancel(thread);
    EXPECT(joinThread(thread) == PTHREAD_CANCELED);
}

ROUTINE void printBacktrace(int /*signal*/) {
    void* frames[64];
    const int count = backtrace(frames, 64);
    for (int i = 0; i < count; ++i) {
        Dl_info place{};
        if (dladdr(frames[i], &place) == 0) place.dli_fname = "";  // in a static program
        printf("%s+%tx\n", place.dli_fname,
               static_cast<char*>(frames[i]) - static_cast<char*>(place.dli_fbase));
    }
    WORK();
}

ROUTINE void backtracesInHandler() {
    signal(SIGUSR1, printBacktrace);
    tell("cpu", __func__, phase);
    raise(SIGUSR1);
}

ROUTINE void throwAtFault(int /*signal*/) {
    throw std::runtime_error("fault");
}

ROUTINE void touch(volatile int* address) {
    *address = 1;
}

ROUTINE void throwsInHandler() {
    struct sigaction action {};
    action.sa_handler = throwAtFault;
    action.sa_flags = SA_NODEFER;
    sigaction(SIGSEGV, &action, nullptr);
    tell("cpu", __func__, 2 * phase);
    FOR_CPU_SECONDS(2 * phase) {
        try {
            touch(nullptr);
            EXPECT(false);
        } catch (const std::runtime_error& error) {
            EXPECT(strcmp(error.what(), "fault") == 0);
        }
    }
}

// Leaves too little room for a signal frame, which a plain run never needs.
ROUTINE void* onSmallStack(void* unused) {
    pthread_attr_t attributes;
    void* bottom = nullptr;
    size_t size = 0;
    pthread_getattr_np(pthread_self(), &attributes);
    pthread_attr_getstack(&attributes, &bottom, &size);
    tell("cpu", __func__, phase);
    const size_t room = reinterpret_cast<char*>(&size) - static_cast<char*>(bottom);
    static_cast<volatile char*>(alloca(room - 1024))[0] = 0;
    SPIN(phase);
    return unused;
}

ROUTINE void hasSmallStacks() {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    EXPECT(pthread_attr_setstacksize(&attributes, 16384) == 0);
    pthread_t threads[2];
    for (pthread_t& thread : threads) {
        EXPECT(pthread_create(&thread, &attributes, onSmallStack, nullptr) == 0);
    }
    for (const pthread_t thread : threads) joinThread(thread);
}

// The next three take the loader's and the unwinder's locks, all at once.
ROUTINE void* keepLoading(void* unused) {
    FOR_CPU_SECONDS(phase) visitPlugin(arguments[2], 0);
    tell("cpu", __func__, cpuSeconds());
    return unused;
}

ROUTINE void* keepThrowing(void* unused) {
    FOR_CPU_SECONDS(phase) throwAndCatch();
    tell("cpu", __func__, cpuSeconds());
    return unused;
}

ROUTINE void* keepBacktracing(void* unused) {
    void* frames[64];
    const int depth = backtrace(frames, 64);
    FOR_CPU_SECONDS(phase) EXPECT(backtrace(frames, 64) == depth);
    tell("cpu", __func__, cpuSeconds());
    return unused;
}

ROUTINE void racesForLoaderLocks() {
    const pthread_t threads[] = {startThread(keepLoading), startThread(keepThrowing),
                                 startThread(keepBacktracing), startThread(keepLoading)};
    for (const pthread_t thread : threads) joinThread(thread);
}

}  // extern "C"

MAIN_WITH_MODES(MODE(rethrows), MODE(jumps), MODE(swapsContexts), MODE(cancelsThread),
                MODE(backtracesInHandler), MODE(throwsInHandler), MODE(hasSmallStacks),
                MODE(racesForLoaderLocks))
