#include "collector/mpi/communicators.h"

#include <cstdio>
#include <numeric>
#include <unordered_map>

namespace pca::mpi {
namespace {

// It is never destroyed, since a program may call MPI from its own destructors.
struct Tables {
    std::unordered_map<MPI_Comm, std::shared_ptr<Communicator>> known;
    std::unordered_map<std::uint64_t, std::uint64_t> orphans;  // how many, by their members
    MPI_Comm lastHandle = MPI_COMM_NULL;
    const std::shared_ptr<Communicator>* last = nullptr;
};
Tables* tables;
bool running;

std::uint64_t mix(std::uint64_t hash, std::uint64_t more) {
    hash = (hash ^ more) * 0x9e3779b97f4a7c15 + 0x632be59bd9b4e019;
    return (hash ^ hash >> 29) * 0xbf58476d1ce4e5b9;
}

std::vector<int> worldRanksOf(decltype(&PMPI_Comm_group) groupOf, MPI_Comm handle) {
    MPI_Group group = MPI_GROUP_NULL;
    MPI_Group world = MPI_GROUP_NULL;
    groupOf(handle, &group);
    PCA_REAL(Comm_group)(MPI_COMM_WORLD, &world);
    int size = 0;
    PCA_REAL(Group_size)(group, &size);
    std::vector<int> ranks(size);
    std::vector<int> worldRanks(size);
    std::iota(ranks.begin(), ranks.end(), 0);
    PCA_REAL(Group_translate_ranks)(group, size, ranks.data(), world, worldRanks.data());
    PCA_REAL(Group_free)(&group);
    PCA_REAL(Group_free)(&world);
    return worldRanks;
}

std::shared_ptr<const Members> membersOf(MPI_Comm handle) {
    const auto hashOf = [](const std::vector<int>& ranks) {
        return std::accumulate(ranks.begin(), ranks.end(), std::uint64_t{0}, mix);
    };
    Members members;
    PCA_REAL(Comm_rank)(handle, &members.ownRank);
    PCA_REAL(Comm_size)(handle, &members.ownSize);
    members.size = members.ownSize;
    if (handle == MPI_COMM_WORLD) return std::make_shared<Members>(std::move(members));

    members.worldRanks = worldRanksOf(PCA_REAL(Comm_group), handle);
    members.hash = hashOf(members.worldRanks);
    int inter = 0;
    PCA_REAL(Comm_test_inter)(handle, &inter);
    members.inter = inter != 0;
    if (members.inter) {
        members.worldRanks = worldRanksOf(PCA_REAL(Comm_remote_group), handle);
        members.size = static_cast<int>(members.worldRanks.size());
        members.hash += hashOf(members.worldRanks);  // the same sum on both sides
    }
    return std::make_shared<Members>(std::move(members));
}

void tellOf(const Communicator& communicator, const char* name) {
    const Members& members = *communicator.members;
    agent::MpiCommunicatorRecord record{
        headerOf<agent::MpiCommunicatorRecord>(agent::RecordKind::mpiCommunicator),
        communicator.key,
        static_cast<std::uint64_t>(members.size + (members.inter ? members.ownSize : 0)),
        {}};
    std::snprintf(record.name.data(), record.name.size(), "%s", name);
    relay(record.header);
}

const std::shared_ptr<Communicator>& enrol(MPI_Comm handle, std::uint64_t key,
                                           std::shared_ptr<const Members> members,
                                           const char* name = "") {
    auto communicator = std::make_shared<Communicator>(mix(key, members->hash), std::move(members));
    tellOf(*communicator, name);
    const auto lock = lockTables();
    return tables->known[handle] = std::move(communicator);
}

// For one whose members did not all come from one parent.
const std::shared_ptr<Communicator>& enrolOrphan(MPI_Comm handle) {
    auto members = membersOf(handle);
    std::uint64_t key = 0;
    {
        const auto lock = lockTables();
        key = mix(1, ++tables->orphans[members->hash]);
    }
    return enrol(handle, key, std::move(members));
}

// Returns the collective's ordinal.
std::uint64_t addMeeting(Call& call, Communicator& communicator, MpiStep::Kind kind) {
    const std::uint64_t ordinal = communicator.collectives++;
    call.report.addStep(
        {communicator.key, ordinal, 0, call.report.start(), agent::outsideWorld, 0, kind});
    return ordinal;
}

void observeInit(Call& call, const Observer& /*init*/) {
    if (!call.make()) return;
    int level = 0;
    PCA_REAL(Query_thread)(&level);
    threaded = level == MPI_THREAD_MULTIPLE;
    tables = new Tables;
    const auto world = membersOf(MPI_COMM_WORLD);
    const agent::MpiRankRecord record{headerOf<agent::MpiRankRecord>(agent::RecordKind::mpiRank),
                                      static_cast<std::uint32_t>(world->ownRank),
                                      static_cast<std::uint32_t>(world->size)};
    relay(record.header);
    enrol(MPI_COMM_WORLD, 0, world, "MPI_COMM_WORLD");
    enrol(MPI_COMM_SELF, 0, membersOf(MPI_COMM_SELF), "MPI_COMM_SELF");
    running = true;
    addMeeting(call, *communicatorOf(MPI_COMM_WORLD), MpiStep::Kind::allOnAll);
}

void observeFinalize(Call& call, const Observer& /*finalize*/) {
    if (!call.make() || !running) return;
    addMeeting(call, *communicatorOf(MPI_COMM_WORLD), MpiStep::Kind::allOnAll);
    running = false;
}

// `first` is where the new one goes. With `second`, it is not ready yet and has its parent's
// members.
void observeChild(Call& call, const Observer& observer) {
    if (!call.make() || !running) return;
    Communicator& parent = *communicatorOf(call.argument<MPI_Comm>(0));
    const bool pending = observer.second != 0;
    const std::uint64_t ordinal =
        pending ? parent.collectives++ : addMeeting(call, parent, MpiStep::Kind::allOnAll);
    MPI_Comm child = *call.argument<MPI_Comm*>(observer.first);
    if (child == MPI_COMM_NULL) return;
    enrol(child, mix(parent.key, ordinal), pending ? parent.members : membersOf(child));
}

void observeOrphan(Call& call, const Observer& observer) {
    if (!call.make() || !running) return;
    MPI_Comm made = *call.argument<MPI_Comm*>(observer.first);
    if (made != MPI_COMM_NULL) enrolOrphan(made);
}

// First, since another thread may be given the handle at once.
void observeFree(Call& call, const Observer& /*free*/) {
    if (const auto* handle = call.argument<MPI_Comm*>(0);
        running && handle != nullptr && *handle != MPI_COMM_WORLD && *handle != MPI_COMM_SELF) {
        const auto lock = lockTables();
        tables->known.erase(*handle);
        tables->last = nullptr;
    }
    call.make();
}

void observeName(Call& call, const Observer& /*setName*/) {
    if (!call.make() || !running) return;
    tellOf(*communicatorOf(call.argument<MPI_Comm>(0)), call.argument<const char*>(1));
}

constexpr std::array<Observer, 22> observers{{
    {"Init", observeInit},
    {"Init_thread", observeInit},
    {"Finalize", observeFinalize},
    {"Comm_dup", observeChild, 1},
    {"Comm_dup_with_info", observeChild, 2},
    {"Comm_idup", observeChild, 1, 1},
    {"Comm_idup_with_info", observeChild, 2, 1},
    {"Comm_create", observeChild, 2},
    {"Comm_split", observeChild, 3},
    {"Comm_split_type", observeChild, 4},
    {"Cart_create", observeChild, 5},
    {"Cart_sub", observeChild, 2},
    {"Graph_create", observeChild, 5},
    {"Dist_graph_create", observeChild, 8},
    {"Dist_graph_create_adjacent", observeChild, 9},
    {"Intercomm_merge", observeChild, 2},
    {"Comm_create_group", observeOrphan, 3},
    {"Comm_create_from_group", observeOrphan, 4},
    {"Intercomm_create", observeOrphan, 5},
    {"Comm_free", observeFree},
    {"Comm_disconnect", observeFree},
    {"Comm_set_name", observeName},
}};

}  // namespace

std::uint32_t Communicator::worldRankOf(int rank) const {
    if (rank < 0 || rank >= members->size) return agent::outsideWorld;
    const int worldRank = members->worldRanks.empty() ? rank : members->worldRanks[rank];
    return worldRank == MPI_UNDEFINED ? agent::outsideWorld : worldRank;
}

const std::shared_ptr<Communicator>& communicatorOf(MPI_Comm handle) {
    static const std::shared_ptr<Communicator>& none = *new std::shared_ptr<Communicator>;
    if (!running) return none;
    {
        const auto lock = lockTables();
        if (tables->last != nullptr && tables->lastHandle == handle) return *tables->last;
        if (const auto found = tables->known.find(handle); found != tables->known.end()) {
            tables->lastHandle = handle;
            return *(tables->last = &found->second);
        }
    }
    return enrolOrphan(handle);
}

const Observer* communicatorObserver(std::string_view function) {
    return observerIn(observers, function);
}

}  // namespace pca::mpi
