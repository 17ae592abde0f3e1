// A small program to try PCA on. It counts the primes in a few ranges, and pauses between them.
// One line takes nearly all of the processor time, and another much of the time on the clock.
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { rangeSize = 1000000, rangeCount = 5 };

static bool isPrime(unsigned number) {
    if (number < 2) return false;
    for (unsigned divisor = 2; divisor * divisor <= number; ++divisor) {
        if (number % divisor == 0) return false;
    }
    return true;
}

static unsigned countPrimes(unsigned first, unsigned last) {
    unsigned count = 0;
    for (unsigned number = first; number <= last; ++number) {
        if (isPrime(number)) ++count;
    }
    return count;
}

static void catchBreath(void) {
    const struct timespec pause = {.tv_nsec = 150000000};
    nanosleep(&pause, NULL);
}

int main(void) {
    for (unsigned range = 0; range < rangeCount; ++range) {
        const unsigned first = range * rangeSize + 1;
        const unsigned last = first + rangeSize - 1;
        printf("%u primes from %u to %u\n", countPrimes(first, last), first, last);
        catchBreath();
    }
    return EXIT_SUCCESS;
}
