// write_trace DIRECTORY RANKS [REPEATS] writes an OTF2 trace with libotf2 from the lines on its
// input, which it goes through that many times. Each is "LOCATION MICROSECONDS EVENT ARGUMENT...".
//
// Location L belongs to rank L % RANKS. The communicators are 0, the world; 1, the same in reverse;
// and 2, MPI_COMM_SELF. The clock has 2 ticks to a nanosecond, and starts far from 0.
#include <otf2/otf2.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { most = 64, mostLines = 4096 };
static const uint64_t firstTick = 7000000000000000;

static struct Event {
    unsigned long location, time, a, b, c, d, e;
    char kind[32];
} events[mostLines];
static char* regions[most];
static unsigned regionCount;
static struct {
    unsigned long region, line, caller;
} contexts[most];
static unsigned contextCount;

static unsigned regionNamed(const char* name) {
    for (unsigned i = 0; i < regionCount; ++i) {
        if (strcmp(regions[i], name) == 0) return i;
    }
    regions[regionCount] = strdup(name);
    return regionCount++;
}

static size_t readEvents(void) {
    size_t count = 0;
    for (char line[256], name[128]; count < mostLines && fgets(line, sizeof line, stdin);) {
        struct Event* e = &events[count];
        // "context REGION LINE CALLER" defines the next calling context.
        if (sscanf(line, " context %127s %lu %lu", name, &e->a, &e->b) == 3) {
            contexts[contextCount].region = regionNamed(name);
            contexts[contextCount].line = e->a;
            contexts[contextCount++].caller = e->b;
        } else if (sscanf(line, "%lu %lu %31s %lu %lu %lu %lu %lu", &e->location, &e->time, e->kind,
                          &e->a, &e->b, &e->c, &e->d, &e->e) >= 3) {
            if (sscanf(line, "%*u %*u %*s %127[A-Za-z_]", name) == 1) e->a = regionNamed(name);
            ++count;
        }
    }
    return count;
}

static void writeEvent(OTF2_EvtWriter* to, const struct Event* e, uint64_t t) {
#define IS(text) (strcmp(e->kind, text) == 0)
    if (IS("enter")) OTF2_EvtWriter_Enter(to, NULL, t, e->a);
    if (IS("leave")) OTF2_EvtWriter_Leave(to, NULL, t, e->a);
    if (IS("enterContext")) OTF2_EvtWriter_CallingContextEnter(to, NULL, t, e->a, 1);
    if (IS("leaveContext")) OTF2_EvtWriter_CallingContextLeave(to, NULL, t, e->a);
    // PEER COMMUNICATOR TAG BYTES [REQUEST]
    if (IS("send")) OTF2_EvtWriter_MpiSend(to, NULL, t, e->a, e->b, e->c, e->d);
    if (IS("recv")) OTF2_EvtWriter_MpiRecv(to, NULL, t, e->a, e->b, e->c, e->d);
    if (IS("isend")) OTF2_EvtWriter_MpiIsend(to, NULL, t, e->a, e->b, e->c, e->d, e->e);
    if (IS("irecv")) OTF2_EvtWriter_MpiIrecv(to, NULL, t, e->a, e->b, e->c, e->d, e->e);
    // REQUEST
    if (IS("post")) OTF2_EvtWriter_MpiIrecvRequest(to, NULL, t, e->a);
    if (IS("sent")) OTF2_EvtWriter_MpiIsendComplete(to, NULL, t, e->a);
    if (IS("begin")) OTF2_EvtWriter_NonBlockingCollectiveRequest(to, NULL, t, e->a);
    // COMMUNICATOR [ROOT or REQUEST]
    if (IS("barrier"))
        OTF2_EvtWriter_MpiCollectiveEnd(to, NULL, t, OTF2_COLLECTIVE_OP_BARRIER, e->a, -1, 0, 0);
    if (IS("bcast"))
        OTF2_EvtWriter_MpiCollectiveEnd(to, NULL, t, OTF2_COLLECTIVE_OP_BCAST, e->a, e->b, 0, 8);
    if (IS("ibarrier")) {
        OTF2_EvtWriter_NonBlockingCollectiveComplete(to, NULL, t, OTF2_COLLECTIVE_OP_BARRIER, e->a,
                                                     -1, 0, 0, e->b);
    }
}

static OTF2_GlobalDefWriter* definitions;

static OTF2_StringRef text(const char* format, const char* word, unsigned number) {
    static OTF2_StringRef next;
    char all[200];
    snprintf(all, sizeof all, format, word, number);
    OTF2_GlobalDefWriter_WriteString(definitions, next, all);
    return next++;
}

static OTF2_StringRef plain(const char* word) {
    return text("%s", word, 0);
}

static void definePlaces(void) {
    const OTF2_StringRef file = plain("app.c");
    for (unsigned i = 0; i < regionCount; ++i) {
        const int isMpi = strncmp(regions[i], "MPI_", 4) == 0;
        const OTF2_StringRef name = plain(regions[i]);
        OTF2_GlobalDefWriter_WriteRegion(definitions, i, name, name, name,
                                         OTF2_REGION_ROLE_FUNCTION,
                                         isMpi ? OTF2_PARADIGM_MPI : OTF2_PARADIGM_COMPILER, 0,
                                         isMpi ? plain("MPI") : file, isMpi ? 0 : 10 * (i + 1), 0);
    }
    for (unsigned i = 0; i < contextCount; ++i) {
        OTF2_GlobalDefWriter_WriteSourceCodeLocation(definitions, i, file, contexts[i].line);
        OTF2_GlobalDefWriter_WriteCallingContext(definitions, i, contexts[i].region, i,
                                                 contexts[i].caller);
    }
}

static void defineMembers(unsigned ranks, unsigned locations, const uint64_t* counts) {
    const OTF2_StringRef none = plain("");
    uint64_t world[most], reverse[most];
    OTF2_GlobalDefWriter_WriteSystemTreeNode(definitions, 0, none, none, -1);
    for (unsigned i = 0; i < ranks; ++i) {
        OTF2_GlobalDefWriter_WriteLocationGroup(definitions, i, text("%s %u", "MPI Rank", i),
                                                OTF2_LOCATION_GROUP_TYPE_PROCESS, 0, -1);
        world[i] = reverse[ranks - 1 - i] = i;
    }
    for (unsigned i = 0; i < locations; ++i) {
        OTF2_GlobalDefWriter_WriteLocation(definitions, i, text("%s %u", "thread", i / ranks),
                                           OTF2_LOCATION_TYPE_CPU_THREAD, counts[i], i % ranks);
    }
    OTF2_GlobalDefWriter_WriteGroup(definitions, 0, none, OTF2_GROUP_TYPE_COMM_LOCATIONS,
                                    OTF2_PARADIGM_MPI, 0, ranks, world);
    const char* names[] = {"MPI_COMM_WORLD", "reverse", "MPI_COMM_SELF"};
    for (unsigned i = 0; i < 3; ++i) {
        OTF2_GlobalDefWriter_WriteGroup(
            definitions, i + 1, none,
            i == 2 ? OTF2_GROUP_TYPE_COMM_SELF : OTF2_GROUP_TYPE_COMM_GROUP, OTF2_PARADIGM_MPI, 0,
            i == 2 ? 0 : ranks, i == 0 ? world : reverse);
    }
    for (unsigned i = 0; i < 3; ++i)
        OTF2_GlobalDefWriter_WriteComm(definitions, i, plain(names[i]), i + 1, -1, 0);
}

static OTF2_FlushType flush(void* data, OTF2_FileType type, OTF2_LocationRef location, void* caller,
                            bool final) {
    (void)data, (void)type, (void)location, (void)caller, (void) final;
    return OTF2_FLUSH;
}

int main(int argc, char** argv) {
    if (argc < 3) return 2;
    const unsigned ranks = atoi(argv[2]);
    const uint64_t repeats = argc > 3 ? atoi(argv[3]) : 1;
    const size_t count = readEvents();
    unsigned locations = ranks;
    uint64_t period = 0, counts[most];
    for (size_t i = 0; i < count; ++i) {
        if (events[i].location >= locations) locations = events[i].location + 1;
        if (events[i].time > period) period = events[i].time;
    }

    static const OTF2_FlushCallbacks flushing = {flush, NULL};
    OTF2_Archive* archive = OTF2_Archive_Open(argv[1], "traces", OTF2_FILEMODE_WRITE, 1 << 20,
                                              1 << 18, OTF2_SUBSTRATE_POSIX, OTF2_COMPRESSION_NONE);
    OTF2_Archive_SetFlushCallbacks(archive, &flushing, NULL);
    OTF2_Archive_SetSerialCollectiveCallbacks(archive);
    OTF2_Archive_OpenEvtFiles(archive);
    OTF2_Archive_OpenDefFiles(archive);
    for (unsigned location = 0; location < locations; ++location) {
        OTF2_EvtWriter* writer = OTF2_Archive_GetEvtWriter(archive, location);
        for (uint64_t round = 0; round < repeats; ++round) {
            for (const struct Event* e = events; e < events + count; ++e) {
                if (e->location == location)
                    writeEvent(writer, e, firstTick + 2000 * (round * period + e->time));
            }
        }
        OTF2_EvtWriter_GetNumberOfEvents(writer, &counts[location]);
        OTF2_Archive_CloseEvtWriter(archive, writer);
        OTF2_Archive_CloseDefWriter(archive, OTF2_Archive_GetDefWriter(archive, location));
    }
    OTF2_Archive_CloseEvtFiles(archive);
    OTF2_Archive_CloseDefFiles(archive);

    definitions = OTF2_Archive_GetGlobalDefWriter(archive);
    OTF2_GlobalDefWriter_WriteClockProperties(definitions, 2000000000, firstTick,
                                              2000 * repeats * period, OTF2_UNDEFINED_TIMESTAMP);
    definePlaces();
    defineMembers(ranks, locations, counts);
    return OTF2_Archive_Close(archive) != OTF2_SUCCESS;
}
