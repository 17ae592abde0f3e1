// MPI programs whose messages and waits are known. Rank 0 writes the same output on every run.
#include <mpi.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

// gcc takes MPICH's MPI_STATUSES_IGNORE for an array that is too short.
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wstringop-overflow"
#endif

#define ROUTINE __attribute__((noinline))

enum { mostRanks = 4, room = 4096 };

static int rank;
static int size;
static int out[room];
static int in[mostRanks][room];

// Every way of sending has a tag of its own, and moves this many integers from one rank to another.
static int countFor(int from, int to, int tag) {
    return 100 * from + 10 * to + tag;
}

static void blocking(int next, int previous) {
    MPI_Request request;
    MPI_Irecv(in[0], room, MPI_INT, previous, 1, MPI_COMM_WORLD, &request);
    MPI_Ssend(out, countFor(rank, next, 1), MPI_INT, next, 1, MPI_COMM_WORLD);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    MPI_Sendrecv(out, countFor(rank, next, 2), MPI_INT, next, 2, in[0], room, MPI_INT, previous, 2,
                 MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    MPI_Send(out, 1, MPI_INT, MPI_PROC_NULL, 0, MPI_COMM_WORLD);
    MPI_Recv(in[0], 1, MPI_INT, MPI_PROC_NULL, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

// From all to all, on a communicator whose ranks are the other way round.
static void wildcards(void) {
    MPI_Comm reversed;
    MPI_Comm_split(MPI_COMM_WORLD, 0, size - rank, &reversed);
    MPI_Comm_set_name(reversed, "reversed");
    MPI_Request requests[2 * mostRanks];
    for (int i = 0; i < size; ++i) {
        MPI_Irecv(in[i], room, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, reversed, &requests[i]);
        MPI_Isend(out, countFor(rank, i, 3), MPI_INT, size - 1 - i, 3, reversed,
                  &requests[size + i]);
    }
    MPI_Comm_free(&reversed);
    for (int i = 0, index = 0; i < size; ++i)
        MPI_Waitany(size, requests, &index, MPI_STATUS_IGNORE);
    for (int done = 0; !done;) MPI_Testall(size, requests + size, &done, MPI_STATUSES_IGNORE);
}

static void persistent(int next, int previous) {
    MPI_Request requests[2];
    MPI_Recv_init(in[0], room, MPI_INT, previous, 4, MPI_COMM_WORLD, &requests[0]);
    MPI_Send_init(out, countFor(rank, next, 4), MPI_INT, next, 4, MPI_COMM_WORLD, &requests[1]);
    for (int round = 0; round < 3; ++round) {
        MPI_Startall(2, requests);
        MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
    }
    MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);  // they are not active
    MPI_Request_free(&requests[0]);
    MPI_Request_free(&requests[1]);
}

static void probedAndCancelled(int next, int previous) {
    MPI_Request request;
    MPI_Irecv(in[0], room, MPI_INT, previous, 5, MPI_COMM_WORLD, &request);
    MPI_Cancel(&request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    MPI_Barrier(MPI_COMM_WORLD);

    MPI_Datatype pair;
    MPI_Type_vector(2, 1, 3, MPI_INT, &pair);
    MPI_Type_commit(&pair);
    MPI_Isend(out, countFor(rank, next, 5), pair, next, 5, MPI_COMM_WORLD, &request);
    MPI_Type_free(&pair);
    MPI_Message message;
    MPI_Mprobe(MPI_ANY_SOURCE, 5, MPI_COMM_WORLD, &message, MPI_STATUS_IGNORE);
    MPI_Mrecv(in[0], room, MPI_INT, &message, MPI_STATUS_IGNORE);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
}

static void collectives(void) {
    MPI_Request request;
    MPI_Bcast(out, 7, MPI_INT, 1, MPI_COMM_WORLD);
    MPI_Gather(rank == 0 ? MPI_IN_PLACE : out, 5, rank == 0 ? MPI_DATATYPE_NULL : MPI_INT, in[0], 5,
               rank == 0 ? MPI_INT : MPI_DATATYPE_NULL, 0, MPI_COMM_WORLD);
    MPI_Ialltoall(out, 3, MPI_INT, in[0], 3, MPI_INT, MPI_COMM_WORLD, &request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
}

static void matrix(void) {
    const int next = (rank + 1) % size;
    const int previous = (rank + size - 1) % size;
    blocking(next, previous);
    wildcards();
    persistent(next, previous);
    probedAndCancelled(next, previous);
    collectives();
}

// Asleep, so that the time does not depend on how many processors there are.
ROUTINE static void dawdle(void) {
    nanosleep(&(struct timespec){0, 400000000}, NULL);
    __asm__ volatile("");
}

ROUTINE static void meet(void) {
    MPI_Allreduce(out, in[0], 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    __asm__ volatile("");
}

static void late(void) {
    MPI_Barrier(MPI_COMM_WORLD);
    if (rank == 1) dawdle();
    meet();
}

static void* chatter(void* tag) {
    int word = 0;
    for (int i = 0; i < 20; ++i) {
        MPI_Request requests[2];
        MPI_Irecv(&word, 1, MPI_INT, 1 - rank, *(int*)tag, MPI_COMM_WORLD, &requests[0]);
        MPI_Isend(&i, 1, MPI_INT, 1 - rank, *(int*)tag, MPI_COMM_WORLD, &requests[1]);
        MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
    }
    return NULL;
}

static void threads(void) {
    int tags[] = {0, 1, 2};
    pthread_t started[3];
    for (int i = 0; i < 3; ++i) pthread_create(&started[i], NULL, chatter, &tags[i]);
    for (int i = 0; i < 3; ++i) pthread_join(started[i], NULL);
}

static void killed(void) {
    MPI_Barrier(MPI_COMM_WORLD);
    if (rank == 1) {
        dawdle();
        raise(SIGKILL);
    }
    MPI_Recv(in[0], 1, MPI_INT, 1, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

int main(int count, char** words, char** variables) {
    const char* mode = count > 1 ? words[1] : "";
    int preloads = 0;
    for (char** variable = variables; *variable; ++variable) {
        preloads += strncmp(*variable, "LD_PRELOAD=", strlen("LD_PRELOAD=")) == 0;
    }
    int level = strcmp(mode, "threads") == 0 ? MPI_THREAD_MULTIPLE : MPI_THREAD_SINGLE;
    MPI_Init_thread(&count, &words, level, &level);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    if (strcmp(mode, "matrix") == 0) matrix();
    if (strcmp(mode, "late") == 0) late();
    if (strcmp(mode, "threads") == 0) threads();
    if (strcmp(mode, "killed") == 0) killed();
    if (rank == 0) printf("%d ranks, %d preloads\n", size, preloads);
    return MPI_Finalize();
}
