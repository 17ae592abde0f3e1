#include "analyzer/model/profile_loader.h"

#include <algorithm>
#include <array>

#include "analyzer/model/stack_loader.h"
#include "analyzer/model/time_facts.h"
#include "common/catalog/row_named.h"

namespace pca {
namespace {

struct LoaderRow {
    std::string_view name;
    FactLoader load = nullptr;
};
constexpr auto loaderTable = std::to_array<LoaderRow>({
    {"cpu", loadTimeFacts},
    {"elapsed", loadTimeFacts},
});

IdMap addThreads(const Roster& roster, std::size_t run, Profile& profile) {
    IdMap processes(profile.processes.size());
    profile.processes.push_back({run, {.name = "(unknown process)"}});
    for (const ProcessInfo& process : roster.processes) {
        processes.set(process.id, profile.processes.size());
        profile.processes.push_back({run, process});
    }
    IdMap threads(profile.threads.size());
    profile.threads.push_back({processes[0], {.name = "(unknown thread)"}});
    for (const ThreadInfo& thread : roster.threads) {
        threads.set(thread.id, profile.threads.size());
        profile.threads.push_back({processes[thread.process], thread});
    }
    return threads;
}

void noteExtent(const Facts& facts, Profile& profile) {
    for (const FactBlock& block : facts.blocks) {
        for (const Node stack : block.stack) profile.stacks.used[stack] = 1;
        Microseconds& last = profile.runs[block.run].lastFact;
        if (!block.end.empty()) last = std::max(last, std::ranges::max(block.end));
    }
}

}  // namespace

FactLoader factLoaderOf(std::string_view query) {
    return rowNamed(loaderTable, query, "query").load;
}

Profile loadProfile(std::span<const OpenDatafile> files, const std::vector<const Run*>& runs,
                    const std::set<FactLoader>& loaders) {
    Profile profile;
    std::vector<RunSource> sources;
    {
        PlaceNamer namer(files);
        StackLoader stacks(namer);
        for (const Run* run : runs) {
            const OpenDatafile& file = files[run->file];
            ProfiledRun& loaded = profile.runs.emplace_back();
            loaded.run = *run;
            Roster roster = file.rosterOf(run->id, loaded.lostFrames);
            stacks.addRun(roster.images,
                          file.readAll<Stacks>(FrameKind::stacks, run->id, loaded.lostFrames));
            sources.push_back({&file, addThreads(roster, sources.size(), profile), IdMap(0)});
            loaded.omissions = std::move(roster.omissions);
        }
        StackLoader::Result joined = std::move(stacks).finish();
        profile.stacks = std::move(joined.tree);
        for (std::size_t i = 0; i < sources.size(); ++i) {
            sources[i].stacks = std::move(joined.nodeOfStack[i]);
        }
        profile.lostNameFrames = namer.lostFrames();
        profile.places = std::move(namer).finish();
    }
    for (const FactLoader load : loaders) {
        profile.facts.push_back(load(sources, profile));
        noteExtent(profile.facts.back(), profile);
    }
    return profile;
}

}  // namespace pca
