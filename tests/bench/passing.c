// As many threads and then processes as the argument says, one after another. A collector must
// forget each of them.
#include <pthread.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

__attribute__((noinline)) static void* pass(void* argument) {
    __asm__ volatile("");
    return argument;
}

int main(int argc, char** argv) {
    const long count = argc > 1 ? strtol(argv[1], NULL, 10) : 0;
    for (long done = 0; done < count; ++done) {
        pthread_t thread;
        if (pthread_create(&thread, NULL, pass, NULL) != 0) return 1;
        pthread_join(thread, NULL);
    }
    for (long done = 0; done < count; ++done) {
        if (fork() == 0) _exit(pass(NULL) != NULL);
        if (wait(NULL) < 0) return 1;
    }
    return 0;
}
