#include "analyzer/model/time_facts.h"

#include <algorithm>

#include "analyzer/model/idle_threads.h"
#include "analyzer/model/in_parallel.h"
#include "analyzer/model/run_frames.h"
#include "common/catalog/system_calls.h"

namespace pca {
namespace {

enum CodeColumn : std::uint8_t { stateColumn, serviceColumn };
constexpr std::size_t durationColumn = 0;

// ThreadState, and two more for idle threads. Their waiting is idle too, or a thousand that wake
// together to end would queue for longer than the program computed.
enum StateCode : std::uint8_t {
    user,
    system,
    waiting,
    blocked,
    idleWaiting,
    idleBlocked,
    stateCodeCount
};
static_assert(static_cast<StateCode>(ThreadState::blocked) == blocked);

FactBlock blockOf(TimeSlices slices, std::size_t run, const RunSource& source) {
    FactBlock block{run,
                    std::move(slices.stack),
                    std::move(slices.thread),
                    std::move(slices.end),
                    std::move(slices.samples),
                    {},
                    {}};
    std::vector<std::uint32_t> states(slices.state.size());
    for (std::size_t i = 0; i < states.size(); ++i) {
        states[i] = static_cast<std::uint32_t>(slices.state[i]);
        block.stack[i] = source.stacks[block.stack[i]];
        block.thread[i] = source.threads[block.thread[i]];
        // The clocks are read a little apart, so a first slice can seem to begin before the run.
        block.end[i] = std::max(block.end[i], slices.duration[i]);
    }
    block.codes.push_back(std::move(states));
    block.codes.emplace_back(slices.service.begin(), slices.service.end());
    block.values.push_back(std::move(slices.duration));
    return block;
}

std::vector<FactBlock> decodeBlocks(std::span<const RunSource> sources, Profile& profile) {
    std::vector<std::pair<std::size_t, FrameEntry>> frames;
    for (std::size_t run = 0; run < sources.size(); ++run) {
        for (const FrameEntry& frame :
             sources[run].file->frames(FrameKind::timeSlices, profile.runs[run].run.id)) {
            frames.emplace_back(run, frame);
        }
    }
    std::vector<std::optional<FactBlock>> decoded(frames.size());
    inParallel(frames.size(), [&](std::size_t i) {
        const auto& [run, frame] = frames[i];
        if (auto slices = sources[run].file->reader().read<TimeSlices>(frame)) {
            decoded[i] = blockOf(std::move(*slices), run, sources[run]);
        }
    });
    std::vector<FactBlock> blocks;
    for (std::size_t i = 0; i < frames.size(); ++i) {
        if (decoded[i]) {
            blocks.push_back(std::move(*decoded[i]));
        } else {
            ++profile.runs[frames[i].first].lostFrames;
        }
    }
    return blocks;
}

std::vector<ThreadLife> livesOf(const std::vector<FactBlock>& blocks,
                                const std::vector<unsigned>& services, std::size_t threadCount) {
    std::vector<std::uint8_t> parks(services.size());
    std::ranges::transform(services, parks.begin(), parksThread);
    std::vector<ThreadLife> lives(threadCount);
    for (const FactBlock& block : blocks) {
        for (std::size_t i = 0; i < block.thread.size(); ++i) {
            ThreadLife& life = lives[block.thread[i]];
            const Microseconds duration = block.values[durationColumn][i];
            life.start = std::min(life.start, block.end[i] - duration);
            life.end = std::max(life.end, block.end[i]);
            const std::uint32_t state = block.codes[stateColumn][i];
            double& sum = state == blocked   ? life.blocked
                          : state == waiting ? life.waiting
                                             : life.running;
            sum += static_cast<double>(duration);
            if (state == blocked && parks[block.codes[serviceColumn][i]] != 0) {
                life.parked += static_cast<double>(duration);
            }
        }
    }
    return lives;
}

// By thread of the profile, in which each run's threads are consecutive.
std::vector<std::uint8_t> idleThreadsOf(const std::vector<ThreadLife>& lives, Profile& profile) {
    const auto runOf = [&](std::size_t thread) {
        return profile.processes[profile.threads[thread].process].run;
    };
    std::vector<std::uint8_t> isIdle;
    for (std::size_t first = 0, end = 0; first < lives.size(); first = end) {
        while (end < lives.size() && runOf(end) == runOf(first)) ++end;
        const std::vector<bool> found = findIdleThreads({&lives[first], end - first});
        profile.runs[runOf(first)].times.idleThreads = std::ranges::count(found, true);
        isIdle.insert(isIdle.end(), found.begin(), found.end());
    }
    return isIdle;
}

void markIdleAndSum(FactBlock& block, const std::vector<std::uint8_t>& isIdle,
                    const std::vector<std::string>& services, StateTimes& times) {
    std::array<double, stateCodeCount> byState{};
    std::vector<double> byService(services.size());
    for (std::size_t i = 0; i < block.thread.size(); ++i) {
        std::uint32_t& state = block.codes[stateColumn][i];
        const auto duration = static_cast<double>(block.values[durationColumn][i]);
        if (state >= waiting && isIdle[block.thread[i]] != 0) state += idleWaiting - waiting;
        if (state == blocked) byService[block.codes[serviceColumn][i]] += duration;
        byState[state] += duration;
    }
    times.running += byState[user] + byState[system];
    times.waiting += byState[waiting];
    times.blocked += byState[blocked];
    times.idleWaiting += byState[idleWaiting];
    times.idleBlocked += byState[idleBlocked];
    for (std::size_t code = 0; code < services.size(); ++code) {
        if (byService[code] > 0) times.blockedByService[services[code]] += byService[code];
    }
}

}  // namespace

std::string serviceUnderWay(unsigned service) {
    return service == noService ? "(no system call)" : systemCallName(service);
}

Facts loadTimeFacts(std::span<const RunSource> sources, Profile& profile) {
    Facts facts;
    facts.blocks = decodeBlocks(sources, profile);

    const std::vector<unsigned> numbers = compactCodes(facts.blocks, serviceColumn);
    std::vector<std::string> services;
    for (const unsigned number : numbers) services.push_back(serviceUnderWay(number));
    const std::vector<std::uint8_t> isIdle =
        idleThreadsOf(livesOf(facts.blocks, numbers, profile.threads.size()), profile);
    for (FactBlock& block : facts.blocks) {
        markIdleAndSum(block, isIdle, services, profile.runs[block.run].times);
    }

    facts.codeCounts = {stateCodeCount, services.size()};
    facts.attributes = {
        {Viewpoint::state,
         stateColumn,
         {"running", "running", "waiting", "blocked", "waiting", "blocked"}},
        {Viewpoint::activity, stateColumn, {"busy", "busy", "busy", "busy", "idle", "idle"}},
        {Viewpoint::service, serviceColumn, services},
    };
    facts.measures = {
        {"cpu", "time", durationColumn, Condition{stateColumn, {user, system}}},
        {"cpu", "user", durationColumn, Condition{stateColumn, {user}}},
        {"cpu", "system", durationColumn, Condition{stateColumn, {system}}},
        {"elapsed", "time", durationColumn, std::nullopt},
    };
    facts.durationColumn = durationColumn;
    facts.idle = Condition{stateColumn, {idleWaiting, idleBlocked}};
    facts.waits = Condition{stateColumn, {waiting, blocked, idleWaiting, idleBlocked}};
    return facts;
}

}  // namespace pca
