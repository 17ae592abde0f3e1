// The corners of the MPI standard, on three ranks. After each routine a rank writes a line with its
// name, the rank, the bytes that it gave to MPI, and how many of its buffer MPI has changed.
#include <mpi.h>
#include <stdio.h>
#include <string.h>

// gcc takes MPICH's MPI_STATUSES_IGNORE for an array that is too short.
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wstringop-overflow"
#endif

#define ROUTINE __attribute__((noinline)) static int
#define RUN(routine) tell(#routine, routine())

enum { ranks = 3, room = 256 };

static MPI_Comm all;
static int rank;
static int next;
static int previous;
static char out[ranks * room];
static char in[ranks][room];
static const int counts[] = {3, 5, 7};
static const int places[] = {0, room, 2 * room};

static void tell(const char* routine, int sent) {
    int received = 0;
    for (size_t i = 0; i < sizeof in; ++i) received += ((char*)in)[i] != 0;
    memset(in, 0, sizeof in);
    printf("%s %d %d %d\n", routine, rank, sent, received);
    fflush(stdout);
}

// The first message goes to the receive that was posted first, though that completes last.
ROUTINE overtaking(void) {
    MPI_Request request;
    MPI_Irecv(in[0], room, MPI_BYTE, MPI_ANY_SOURCE, MPI_ANY_TAG, all, &request);
    MPI_Send(out, 11, MPI_BYTE, next, 1, all);
    MPI_Send(out, 12, MPI_BYTE, next, 1, all);
    MPI_Recv(in[1], room, MPI_BYTE, previous, 1, all, MPI_STATUS_IGNORE);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    MPI_Barrier(all);
    return 11 + 12;
}

ROUTINE freedRequests(void) {
    MPI_Request request;
    MPI_Irecv(NULL, 0, MPI_BYTE, previous, 2, all, &request);
    MPI_Request_free(&request);
    MPI_Isend(NULL, 0, MPI_BYTE, next, 2, all, &request);
    MPI_Request_free(&request);
    MPI_Send(out, 21, MPI_BYTE, next, 2, all);
    MPI_Recv(in[0], room, MPI_BYTE, previous, 2, all, MPI_STATUS_IGNORE);

    MPI_Irecv(in[1], room, MPI_BYTE, MPI_ANY_SOURCE, 3, all, &request);
    MPI_Send(out, 22, MPI_BYTE, next, 3, all);
    for (int done = 0; !done;) MPI_Request_get_status(request, &done, MPI_STATUS_IGNORE);
    MPI_Request_free(&request);

    MPI_Irecv(in[2], room, MPI_BYTE, previous, 4, all, &request);
    MPI_Cancel(&request);
    MPI_Request_free(&request);
    return 21 + 22;
}

ROUTINE nullAndInactive(void) {
    MPI_Request requests[5] = {MPI_REQUEST_NULL};
    int indexes[5];
    int done = 0;
    MPI_Recv_init(in[0], room, MPI_BYTE, previous, 5, all, &requests[1]);
    MPI_Irecv(in[1], room, MPI_BYTE, MPI_PROC_NULL, 5, all, &requests[2]);
    MPI_Irecv(in[2], room, MPI_BYTE, previous, 5, all, &requests[3]);
    MPI_Isend(out, 31, MPI_BYTE, next, 5, all, &requests[4]);
    while (done != MPI_UNDEFINED) MPI_Waitsome(5, requests, &done, indexes, MPI_STATUSES_IGNORE);
    MPI_Waitany(5, requests, indexes, MPI_STATUS_IGNORE);
    MPI_Testany(5, requests, indexes, &done, MPI_STATUS_IGNORE);
    MPI_Testsome(5, requests, &done, indexes, MPI_STATUSES_IGNORE);
    MPI_Test(&requests[1], &done, MPI_STATUS_IGNORE);
    MPI_Request_free(&requests[1]);
    MPI_Message message;
    MPI_Mprobe(MPI_PROC_NULL, 5, all, &message, MPI_STATUS_IGNORE);
    MPI_Mrecv(in[0], room, MPI_BYTE, &message, MPI_STATUS_IGNORE);
    return 31;
}

// Less than one element of a type with gaps, and then elements of no size.
ROUTINE oddTypes(void) {
    MPI_Datatype spread;
    MPI_Datatype empty;
    MPI_Type_vector(4, 1, 2, MPI_INT, &spread);
    MPI_Type_contiguous(0, MPI_INT, &empty);
    MPI_Type_commit(&spread);
    MPI_Type_commit(&empty);
    MPI_Sendrecv(out, 3, MPI_INT, next, 6, in[0], 1, spread, previous, 6, all, MPI_STATUS_IGNORE);
    MPI_Sendrecv(out, 9, empty, next, 6, in[1], 9, empty, previous, 6, all, MPI_STATUS_IGNORE);
    memset(in[2], 1, 41);
    MPI_Sendrecv_replace(in[2], 41, MPI_BYTE, next, 6, previous, 6, all, MPI_STATUS_IGNORE);
    MPI_Type_free(&spread);
    MPI_Type_free(&empty);
    return 12 + 41;
}

ROUTINE truncated(void) {
    MPI_Request requests[2];
    MPI_Irecv(in[0], 8, MPI_BYTE, previous, 7, all, &requests[0]);
    MPI_Irecv(in[1], room, MPI_BYTE, previous, 7, all, &requests[1]);
    MPI_Barrier(all);
    for (int size = 51; size <= 53; ++size) MPI_Send(out, size, MPI_BYTE, next, 7, all);
    MPI_Recv(in[2], 4, MPI_BYTE, previous, 7, all, MPI_STATUS_IGNORE);
    MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
    MPI_Wait(&requests[1], MPI_STATUS_IGNORE);  // the failure may have left it pending
    memset(in[0], 1, 8);                        // MPICH leaves these as they were
    memset(in[2], 1, 4);
    return 51 + 52 + 53;
}

// Both MPIs give a new communicator the handle of the one that was freed.
ROUTINE reusedHandles(void) {
    MPI_Comm comm;
    MPI_Request request;
    MPI_Comm_split(all, 0, -rank, &comm);
    MPI_Sendrecv(out, 61, MPI_BYTE, ranks - 1 - next, 8, in[0], room, MPI_BYTE, MPI_ANY_SOURCE, 8,
                 comm, MPI_STATUS_IGNORE);
    MPI_Comm_free(&comm);
    MPI_Comm_idup(all, &comm, &request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    MPI_Sendrecv(out, 62, MPI_BYTE, next, 8, in[1], room, MPI_BYTE, MPI_ANY_SOURCE, 8, comm,
                 MPI_STATUS_IGNORE);
    MPI_Comm_free(&comm);
    return 61 + 62;
}

// Ranks 0 and 1 face rank 2.
ROUTINE betweenGroups(void) {
    const int alone = rank == 2;
    MPI_Comm side;
    MPI_Comm inter;
    MPI_Comm_split(all, alone, rank, &side);
    MPI_Intercomm_create(side, 0, all, alone ? 0 : 2, 9, &inter);
    const int root = alone ? 1 : rank == 1 ? MPI_ROOT : MPI_PROC_NULL;
    MPI_Bcast(alone ? in[0] : out, 13, MPI_BYTE, root, inter);
    MPI_Gather(out, 17, MPI_BYTE, in[1], 17, MPI_BYTE, alone ? MPI_ROOT : 0, inter);
    if (alone) MPI_Send(out, 71, MPI_BYTE, 0, 9, inter);
    if (rank == 0) MPI_Recv(in[2], room, MPI_BYTE, 0, 9, inter, MPI_STATUS_IGNORE);
    return alone ? 71 : 17 + (rank == 1 ? 13 : 0);
}

ROUTINE unevenShares(void) {
    const int own[] = {counts[rank], counts[rank], counts[rank]};
    const MPI_Datatype types[] = {MPI_BYTE, MPI_BYTE, MPI_BYTE};
    const int inSecond[] = {100, 110, 120};
    MPI_Alltoallw(out, counts, places, types, in, own, places, types, all);
    MPI_Gatherv(out, counts[rank], MPI_BYTE, in[1], counts, inSecond, MPI_BYTE, 1, all);
    MPI_Scatterv(out, counts, places, MPI_BYTE, &in[0][50], counts[rank], MPI_BYTE, 2, all);
    MPI_Reduce_scatter(out, &in[0][100], counts, MPI_BYTE, MPI_BOR, all);
    return 15 + counts[rank] + (rank == 2 ? 15 : 0) + 15;
}

// Rank 0 gets no result, and its buffer is undefined.
ROUTINE exclusiveScan(void) {
    MPI_Exscan(out, in[0], 19, MPI_BYTE, MPI_BOR, all);
    if (rank == 0) memset(in[0], 0, room);
    return 19;
}

// The ends of the line have MPI_PROC_NULL for a neighbour.
ROUTINE onALine(void) {
    MPI_Comm line;
    const int ten[] = {10, 10};
    MPI_Cart_create(all, 1, (int[]){ranks}, (int[]){0}, 0, &line);
    MPI_Neighbor_allgather(out, 4, MPI_BYTE, in[0], 4, MPI_BYTE, line);
    MPI_Neighbor_alltoall(out, 6, MPI_BYTE, &in[0][50], 6, MPI_BYTE, line);
    MPI_Neighbor_alltoallv(out, ten, places, MPI_BYTE, in[1], ten, places, MPI_BYTE, line);
    return 4 + (6 + 10) * (rank == 1 ? 2 : 1);
}

#if MPI_VERSION >= 4
ROUTINE newCalls(void) {
    MPI_Request request;
    const MPI_Count large[] = {3, 5, 7};
    const MPI_Aint at[] = {0, 10, 20};
    MPI_Irecv_c(in[0], room, MPI_BYTE, previous, 10, all, &request);
    MPI_Send_c(out, 81, MPI_BYTE, next, 10, all);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    MPI_Isendrecv(out, 82, MPI_BYTE, next, 10, in[2], 82, MPI_BYTE, previous, 10, all, &request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    MPI_Allgatherv_c(out, large[rank], MPI_BYTE, in[1], large, at, MPI_BYTE, all);
    return 81 + 82 + counts[rank];
}

// Unlike other collectives, these may be started in any order.
ROUTINE persistentCollectives(void) {
    MPI_Request requests[2];
    MPI_Allreduce_init(out, in[0], 23, MPI_BYTE, MPI_BOR, all, MPI_INFO_NULL, &requests[0]);
    MPI_Barrier_init(all, MPI_INFO_NULL, &requests[1]);
    MPI_Start(&requests[rank % 2]);
    MPI_Start(&requests[1 - rank % 2]);
    MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
    MPI_Request_free(&requests[0]);
    MPI_Request_free(&requests[1]);
    return 23;
}

// It never calls MPI_Init.
static int inSession(void) {
    MPI_Session session;
    MPI_Group group;
    MPI_Session_init(MPI_INFO_NULL, MPI_ERRORS_ARE_FATAL, &session);
    MPI_Group_from_session_pset(session, "mpi://WORLD", &group);
    MPI_Comm_create_from_group(group, "all", MPI_INFO_NULL, MPI_ERRORS_ARE_FATAL, &all);
    MPI_Group_free(&group);
    MPI_Comm_rank(all, &rank);
    next = (rank + 1) % ranks;
    previous = (rank + ranks - 1) % ranks;
    RUN(overtaking);
    RUN(unevenShares);
    MPI_Comm_free(&all);
    return MPI_Session_finalize(&session);
}
#endif

int main(int count, char** words) {
    memset(out, 1, sizeof out);
#if MPI_VERSION >= 4
    if (count > 1 && strcmp(words[1], "session") == 0) return inSession();
#endif
    MPI_Init(&count, &words);
    all = MPI_COMM_WORLD;
    MPI_Comm_set_errhandler(all, MPI_ERRORS_RETURN);
    MPI_Comm_rank(all, &rank);
    next = (rank + 1) % ranks;
    previous = (rank + ranks - 1) % ranks;
    RUN(overtaking);
    RUN(freedRequests);
    RUN(nullAndInactive);
    RUN(oddTypes);
    RUN(truncated);
    RUN(reusedHandles);
    RUN(betweenGroups);
    RUN(unevenShares);
    RUN(exclusiveScan);
    RUN(onALine);
#if MPI_VERSION >= 4
    RUN(newCalls);
    RUN(persistentCollectives);
#endif
    return MPI_Finalize();
}
