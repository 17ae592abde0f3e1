// The viewpoints `task`, `task-type` and `priority`.
#include <cmath>
#include <map>

#include "analyzer/query/label_table.h"
#include "analyzer/query/own_code.h"
#include "analyzer/query/pattern.h"

namespace pca {
namespace {

// By node: the outermost own routine of its stack, or noIndex.
std::vector<std::uint32_t> outermostOwnRoutines(const Profile& profile,
                                                const std::vector<bool>& ownSites) {
    const StackTree& stacks = profile.stacks;
    std::vector<std::uint32_t> routines(stacks.size(), noIndex);
    for (Node node = 0; node < stacks.size(); ++node) {
        if (stacks.parent[node] != noIndex) routines[node] = routines[stacks.parent[node]];
        if (routines[node] == noIndex && stacks.whole[node] != 0 && ownSites[stacks.site[node]])
            routines[node] = profile.places.sites[stacks.site[node]].routine;
    }
    return routines;
}

// A library that starts threads for its users starts them all in one routine of its own, which
// says nothing of them. The own routine that this calls does, and where there are several, such as
// the destructors of thread-local objects, the one with most of the thread's amounts.
void lookBehindTrampolines(const Plan& plan, std::vector<std::string>& types) {
    const Profile& profile = *plan.profile;
    const std::vector<bool> ownSites = findOwnCode(profile.places, plan.request, plan.project);
    std::unordered_map<std::string_view, bool> isOwn{{"", false}, {"main", true}};
    for (std::size_t site = 0; site < ownSites.size(); ++site) {
        isOwn[profile.places.routines[profile.places.sites[site].routine].name] |= ownSites[site];
    }
    std::vector<std::uint8_t> isHidden;
    for (std::size_t thread = 0; thread < types.size(); ++thread) {
        const auto known = isOwn.find(types[thread]);
        isHidden.push_back(!profile.threads[thread].task.ada && known != isOwn.end() &&
                           !known->second);
    }

    const std::vector<std::uint32_t> routineOf = outermostOwnRoutines(profile, ownSites);
    std::vector<std::map<std::uint32_t, std::uint64_t>> amounts(types.size());
    for (const Series& series : plan.series) {
        if (!series.query->hasStacks()) continue;
        for (const FactBlock& block : series.facts->blocks) {
            for (std::size_t i = 0; i < block.thread.size(); ++i) {
                if (isHidden[block.thread[i]] == 0 || routineOf[block.stack[i]] == noIndex)
                    continue;
                amounts[block.thread[i]][routineOf[block.stack[i]]] +=
                    block.values[series.measure->column][i];
            }
        }
    }
    for (std::size_t thread = 0; thread < types.size(); ++thread) {
        const auto most = std::ranges::max_element(amounts[thread], {},
                                                   [](const auto& entry) { return entry.second; });
        if (most != amounts[thread].end())
            types[thread] = profile.places.routines[most->first].name;
    }
}

std::vector<std::string> typesOf(const Plan& plan) {
    const Profile& profile = *plan.profile;
    std::vector<std::string> types;
    for (const ProfiledThread& thread : profile.threads) {
        const bool isFirst =
            thread.info.id != 0 && thread.info.tid == profile.processes[thread.process].info.pid;
        types.push_back(thread.task.type.empty() && isFirst ? "main" : thread.task.type);
    }
    lookBehindTrampolines(plan, types);
    std::ranges::replace(types, std::string(), std::string("(unknown type)"));
    return types;
}

std::vector<std::string> labelsOf(const Plan& plan, Viewpoint viewpoint) {
    if (viewpoint == Viewpoint::taskType) return typesOf(plan);
    std::vector<std::string> labels;
    for (const ProfiledThread& thread : plan.profile->threads) {
        const TaskInfo& task = thread.task;
        if (viewpoint == Viewpoint::task) {
            labels.push_back(task.name.empty() ? nameOr(thread.info.name) : task.name);
        } else {
            labels.push_back(task.priority.empty() ? "(unknown priority)" : task.priority);
        }
    }
    return labels;
}

// Ada's are numbers, in filters and in JSON.
void numberPriorities(Dimension& dimension) {
    dimension.number = [labels = dimension.labels](Item item) {
        return parseNumber(labels[item]).value_or(std::nan(""));
    };
    dimension.describe = [describe = dimension.describe, number = dimension.number](Item item) {
        Key key = describe(item);
        if (!std::isnan(number(item)))
            key.fields.front().value = std::int64_t{std::llround(number(item))};
        return key;
    };
}

}  // namespace

Dimension taskDimension(const Plan& plan, Viewpoint viewpoint) {
    LabelTable table;
    std::vector<Item> items;
    for (const std::string& label : labelsOf(plan, viewpoint)) items.push_back(table.itemOf(label));
    Dimension dimension = std::move(table).dimension(viewpoint);

    std::vector<bool> isAda(dimension.size);
    for (std::size_t thread = 0; thread < items.size(); ++thread) {
        if (plan.profile->threads[thread].task.ada) isAda[items[thread]] = true;
    }
    dimension.matches = [labels = dimension.labels, isAda](Item item, const std::string& pattern) {
        return matchesName(pattern, labels[item], isAda[item]);
    };
    dimension.itemOf = std::move(items);
    if (viewpoint == Viewpoint::priority) numberPriorities(dimension);
    return dimension;
}

}  // namespace pca
