// OpenMP moves these statements into routines of the compiler's making.
#include "entries.h"

ROUTINE static long share(long value) {
    ENTERED();
    return value * value;
}

ROUTINE static long spreads(void) {
    long sum = 0;
    ENTERED();
#pragma omp parallel for reduction(+ : sum) schedule(dynamic) num_threads(3)
    for (long value = 0; value < 100; ++value) sum += share(value);
    return sum;
}

int main(void) {
    ENTERED();
    printf("%ld %ld\n", spreads(), spreads());
    return 0;
}
