#include "analyzer/import/otf2_import.h"

#include <fmt/core.h>

#include <span>
#include <utility>

#include "analyzer/import/otf2_thread.h"
#include "common/base/counted.h"
#include "common/base/error.h"
#include "common/base/release_with.h"

namespace pca {
namespace {

using Callbacks = Owned<OTF2_EvtReaderCallbacks, OTF2_EvtReaderCallbacks_Delete>;

struct Replay : Otf2Listener {
    const TraceDefinitions& definitions;
    RunDraft& run;
    TracedThread thread;
    bool hasCommand = false;
    std::size_t counterReadings = 0;
    bool hasLocalDefinitions = false;
    std::optional<OTF2_LocationRef> withoutDefinitions{};
};

// Makes libotf2's callback from a function of the events and of the event's own fields.
template <class Handler>
auto on(Handler /*withoutCaptures*/) {
    return [](OTF2_LocationRef, OTF2_TimeStamp tick, std::uint64_t, void* data, OTF2_AttributeList*,
              auto... fields) -> OTF2_CallbackCode {
        Replay& events = *static_cast<Replay*>(data);
        return events.guard([&] {
            events.thread.advance(tick);
            Handler()(events, fields...);
        });
    };
}

void listenToRegions(OTF2_EvtReaderCallbacks* to) {
    OTF2_EvtReaderCallbacks_SetEnterCallback(
        to, on([](Replay& events, auto region) { events.thread.enter(region); }));
    OTF2_EvtReaderCallbacks_SetLeaveCallback(
        to, on([](Replay& events, auto region) { events.thread.leave(region); }));
    OTF2_EvtReaderCallbacks_SetCallingContextEnterCallback(
        to, on([](Replay& events, auto context, auto) { events.thread.enterContext(context); }));
    OTF2_EvtReaderCallbacks_SetCallingContextLeaveCallback(
        to, on([](Replay& events, auto context) { events.thread.leaveContext(context); }));
    OTF2_EvtReaderCallbacks_SetCallingContextSampleCallback(
        to, on([](Replay& events, auto context, auto...) { events.thread.sample(context); }));
    OTF2_EvtReaderCallbacks_SetMeasurementOnOffCallback(
        to, on([](Replay& events, auto mode) {
            events.thread.setMeasuring(mode == OTF2_MEASUREMENT_ON);
        }));
}

void listenToProgram(OTF2_EvtReaderCallbacks* to) {
    OTF2_EvtReaderCallbacks_SetProgramBeginCallback(
        to, on([](Replay& events, auto program, std::uint32_t count, auto arguments) {
            constexpr std::uint32_t mostArguments = 4096;
            if (std::exchange(events.hasCommand, true)) return;
            events.run.start.command = {events.definitions.text(program)};
            for (const OTF2_StringRef argument :
                 std::span(arguments, std::min(count, mostArguments)))
                events.run.start.command.push_back(events.definitions.text(argument));
        }));
    OTF2_EvtReaderCallbacks_SetProgramEndCallback(
        to, on([](Replay& events, std::int64_t status) {
            if (status > events.run.end.exitCode && status < 256)
                events.run.end.exitCode = static_cast<std::int32_t>(status);
        }));
    const auto onlyTime = on([](Replay&, auto...) {});
    OTF2_EvtReaderCallbacks_SetThreadBeginCallback(to, onlyTime);
    OTF2_EvtReaderCallbacks_SetThreadEndCallback(to, onlyTime);
    OTF2_EvtReaderCallbacks_SetMetricCallback(
        to, on([](Replay& events, auto...) { ++events.counterReadings; }));
}

void listenToMessages(OTF2_EvtReaderCallbacks* to) {
    const auto send =
        on([](Replay& events, auto peer, auto on, auto tag, auto bytes, auto... request) {
            events.thread.inCall("MPI_Send", [&](TracedCalls& calls) {
                calls.send({peer, on, tag, bytes}, {request...});
            });
        });
    const auto receive =
        on([](Replay& events, auto peer, auto on, auto tag, auto bytes, auto... request) {
            events.thread.inCall("MPI_Recv", [&](TracedCalls& calls) {
                calls.receive({peer, on, tag, bytes}, {request...});
            });
        });
    const auto post = on([](Replay& events, auto request) {
        events.thread.inCall("MPI_Start", [&](TracedCalls& calls) { calls.post(request); });
    });
    const auto collective = on([](Replay& events, auto operation, auto on, auto root, auto sent,
                                  auto received, auto... request) {
        events.thread.inCall("(collective)", [&](TracedCalls& calls) {
            calls.complete({operation, on, root, sent, received}, {request...});
        });
    });
    OTF2_EvtReaderCallbacks_SetMpiSendCallback(to, send);
    OTF2_EvtReaderCallbacks_SetMpiIsendCallback(to, send);
    OTF2_EvtReaderCallbacks_SetMpiRecvCallback(to, receive);
    OTF2_EvtReaderCallbacks_SetMpiIrecvCallback(to, receive);
    OTF2_EvtReaderCallbacks_SetMpiIrecvRequestCallback(to, post);
    OTF2_EvtReaderCallbacks_SetNonBlockingCollectiveRequestCallback(to, post);
    OTF2_EvtReaderCallbacks_SetMpiCollectiveEndCallback(to, collective);
    OTF2_EvtReaderCallbacks_SetNonBlockingCollectiveCompleteCallback(to, collective);
    OTF2_EvtReaderCallbacks_SetMpiIsendCompleteCallback(
        to, on([](Replay& events, auto request) {
            events.thread.inCall("MPI_Wait",
                                 [&](TracedCalls& calls) { calls.completeSend(request); });
        }));
    OTF2_EvtReaderCallbacks_SetMpiRequestCancelledCallback(
        to, on([](Replay& events, auto request) {
            events.thread.inCall("MPI_Wait", [&](TracedCalls& calls) { calls.cancel(request); });
        }));
}

// They correct the location's clock and translate its references. A trace need not have any, but
// without them the events of one that has would be misread.
void readLocalDefinitions(OTF2_Reader* reader, const TraceDefinitions::Location& location,
                          Replay& events) {
    OTF2_DefReader* definitions = OTF2_Reader_GetDefReader(reader, location.id);
    OTF2_ErrorCode code = OTF2_SUCCESS;
    std::uint64_t count = 0;
    if (definitions != nullptr) {
        code = OTF2_Reader_ReadAllLocalDefinitions(reader, definitions, &count);
        OTF2_Reader_CloseDefReader(reader, definitions);
    }
    requireSuccess(code, fmt::format("the file {}.def", location.id));
    if (definitions == nullptr && location.events > 0) events.withoutDefinitions = location.id;
    events.hasLocalDefinitions |= count > 0;
    if (events.hasLocalDefinitions && events.withoutDefinitions)
        throw Error(fmt::format("the file {}.def is missing or empty", *events.withoutDefinitions));
}

void readEvents(OTF2_Reader* reader, const TraceDefinitions::Location& location,
                const Callbacks& callbacks, Replay& events) {
    const std::string file = fmt::format("the file {}.evt", location.id);
    OTF2_EvtReader* source = OTF2_Reader_GetEvtReader(reader, location.id);
    const bool isMissed = source == nullptr && location.events > 0;
    requireSuccess(isMissed ? OTF2_ERROR_ENOENT : OTF2_SUCCESS, file);
    if (source == nullptr) return;
    OTF2_Reader_RegisterEvtCallbacks(reader, source, callbacks.get(), &events);
    std::uint64_t count = 0;
    const OTF2_ErrorCode code = OTF2_Reader_ReadAllLocalEvents(reader, source, &count);
    withContext(file, [&] { events.rethrow(); });
    requireSuccess(code, file);
    if (count < location.events && location.events != OTF2_UNDEFINED_UINT64) {
        throw Error(
            fmt::format("{} is cut short: it has {} of {} events", file, count, location.events));
    }
    OTF2_Reader_CloseEvtReader(reader, source);
}

void openLocations(OTF2_Reader* reader, const TraceDefinitions& definitions) {
    for (const auto& [id, process] : definitions.processes) {
        for (const auto& location : process.locations)
            OTF2_Reader_SelectLocation(reader, location.id);
    }
    OTF2_Reader_OpenDefFiles(reader);
    requireSuccess(OTF2_Reader_OpenEvtFiles(reader), "its directory of events");
}

}  // namespace

std::string framesOfTrace(const Origin& origin) {
    keepOtf2Messages();
    const Owned<OTF2_Reader, OTF2_Reader_Close> reader(OTF2_Reader_Open(origin.path.c_str()));
    requireSuccess(
        reader ? OTF2_Reader_SetSerialCollectiveCallbacks(reader.get()) : OTF2_ERROR_INVALID,
        "its anchor file");
    RegionStacks stacks;
    const TraceDefinitions definitions = readDefinitions(reader.get(), stacks);
    openLocations(reader.get(), definitions);

    const Callbacks callbacks(OTF2_EvtReaderCallbacks_New());
    listenToRegions(callbacks.get());
    listenToProgram(callbacks.get());
    listenToMessages(callbacks.get());
    RunDraft run(origin);
    Replay events{{}, definitions, run, TracedThread(definitions, stacks, run)};
    bool hasCalls = false;
    for (const auto& [id, process] : definitions.processes) {
        const std::uint32_t inRun = run.addProcess(process.name);
        if (process.rank != noRank) run.setRank(inRun, process.rank);
        TracedCalls calls(definitions, process, run);
        for (const TraceDefinitions::Location& location : process.locations) {
            readLocalDefinitions(reader.get(), location, events);
            events.thread.begin(run.addThread(inRun, location.name),
                                &location == &process.locations.front(), calls);
            readEvents(reader.get(), location, callbacks, events);
            events.thread.end();
        }
        hasCalls = calls.finish() || hasCalls;
    }
    events.thread.finish();

    run.start.queries = {"mpi", "messages"};
    run.start.queries.insert(hasCalls ? run.start.queries.end() : run.start.queries.begin(),
                             "elapsed");
    if (definitions.unixTime != 0) run.start.unixTime = definitions.unixTime;
    if (events.counterReadings > 0) {
        run.roster.omissions.push_back({counted(events.counterReadings, "counter reading"),
                                        "PCA takes counters only from profiles"});
    }
    stacks.addTo(run, events.hasCommand ? run.start.command.front() : "program");
    return std::move(run).finish();
}

}  // namespace pca
