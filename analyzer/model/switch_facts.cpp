#include "analyzer/model/recorded_facts.h"
#include "analyzer/model/run_frames.h"
#include "analyzer/model/time_facts.h"

namespace pca {

Facts loadSwitchFacts(std::span<const RunSource> sources, const Detail& detail, Profile& profile) {
    enum ValueColumn : std::uint8_t { both, voluntary, preempted, valueCount };
    Facts facts;
    facts.codeCounts = {0};
    facts.attributes = {{Viewpoint::service, 0, {}}};
    facts.measures = {{"tasks", "switches", both, std::nullopt},
                      {"tasks", "voluntary", voluntary, std::nullopt},
                      {"tasks", "preempted", preempted, std::nullopt}};

    const auto add = [&](const Switches& rows, std::size_t run, auto& folder) {
        for (std::size_t i = 0; i < rows.thread.size(); ++i) {
            folder.add(
                sources[run].stacks[rows.stack[i]], sources[run].threads[rows.thread[i]],
                rows.time[i], {rows.service[i]},
                {rows.voluntary[i] + rows.preempted[i], rows.voluntary[i], rows.preempted[i]},
                rows.samples[i]);
        }
    };
    foldRecords<Switches, 1, valueCount>(batchesOf(FrameKind::switches, "tasks", sources, profile),
                                         detail, profile, facts, add);
    labelNumbers(facts, Viewpoint::service, serviceUnderWay);
    return facts;
}

}  // namespace pca
