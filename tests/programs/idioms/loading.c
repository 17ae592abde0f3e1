// A library with a constructor and data for each thread, which is loaded more than once at a time.
// With -DLIBRARY it is that library.
#include <dlfcn.h>

#include "entries.h"

#ifdef LIBRARY

_Thread_local long perThread = 3;
static _Thread_local long ownPerThread = 4;

__attribute__((constructor)) ROUTINE static void constructs(void) {
    ENTERED();
}

__attribute__((destructor)) ROUTINE static void destroys(void) {
    ENTERED();
}

ROUTINE static long step(long value) {
    ENTERED();
    return value + 1;
}

ROUTINE long serves(long value) {
    ENTERED();
    for (int turn = 0; turn < 3; ++turn) perThread += step(value) * ownPerThread++;
    return perThread;
}

#else

static void* visit(void* library) {
    EXPECT(library != NULL);
    printf("%ld\n", ((long (*)(long))dlsym(library, "serves"))(2));
    return library;
}

int main(int argc, char** argv) {
    EXPECT(argc == 2);
    ENTERED();
    for (int turn = 0; turn < 2; ++turn) {
        void* first = visit(dlopen(argv[1], RTLD_LAZY));
        void* second = visit(dlmopen(LM_ID_NEWLM, argv[1], RTLD_LAZY));
        pthread_t thread;
        EXPECT(pthread_create(&thread, NULL, visit, first) == 0);
        joinThread(thread);
        EXPECT(dlclose(second) == 0 && dlclose(visit(first)) == 0);
    }
    return 0;
}

#endif
