// Makes about as many calls as its argument says, as one rank, and prints the nanoseconds of each.
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

int main(int count, char** words) {
    MPI_Init(&count, &words);
    const long rounds = atol(words[1]) / 4;
    double out = 1;
    double in = 0;
    const double start = MPI_Wtime();
    for (long round = 0; round < rounds; ++round) {
        MPI_Request request;
        MPI_Irecv(&in, 1, MPI_DOUBLE, 0, 7, MPI_COMM_WORLD, &request);
        MPI_Send(&out, 1, MPI_DOUBLE, 0, 7, MPI_COMM_WORLD);
        MPI_Wait(&request, MPI_STATUS_IGNORE);
        MPI_Allreduce(&in, &out, 1, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
    }
    printf("each %f\n", (MPI_Wtime() - start) * 1e9 / 4 / (double)rounds);
    return MPI_Finalize();
}
