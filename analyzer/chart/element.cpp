#include "analyzer/chart/element.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "analyzer/query/filtering.h"
#include "analyzer/query/pattern.h"
#include "common/base/error.h"

namespace pca {
namespace {

std::vector<Passage> inModules(const Places& places, const std::string& pattern, Passage passage) {
    std::vector<Passage> passages;
    for (passage.module = 0; passage.module < places.modules.size(); ++passage.module) {
        const Module& module = places.modules[passage.module];
        if (!module.standIn && matchesPath(pattern, module.path)) passages.push_back(passage);
    }
    return passages;
}

std::vector<bool> routinesWhere(const Places& places, const auto& matches) {
    std::vector<bool> found;
    for (const Routine& routine : places.routines) {
        found.push_back(!routine.standIn && matches(routine));
    }
    return found;
}

// One for each routine and module, since #include and #line can spread a routine over several.
std::vector<Passage> ofRoutines(const Places& places, const std::vector<bool>& chosen) {
    std::map<std::pair<std::uint32_t, std::uint32_t>, Passage> found;
    for (const Site& site : places.sites) {
        if (!chosen[site.routine] || site.line == 0) continue;
        const Routine& routine = places.routines[site.routine];
        const bool opensHere = routine.module == site.module && routine.line > 0;
        const Passage opening{site.module, opensHere ? routine.line : site.line, site.line,
                              opensHere ? Passage::Extent::routine : Passage::Extent::lines};
        Passage& passage = found.try_emplace({site.routine, site.module}, opening).first->second;
        passage.first = std::min(passage.first, site.line);
        passage.last = std::max(passage.last, site.line);
    }
    std::vector<Passage> passages;
    for (const auto& [key, passage] : found) passages.push_back(passage);
    return passages;
}

[[noreturn]] void explainAbsence(Selection& selection, const std::string& element,
                                 const std::vector<bool>& chosen) {
    const Places& places = selection.plan().profile->places;
    if (const auto found = std::ranges::find(chosen, true); found != chosen.end()) {
        const Routine& routine = places.routines[found - chosen.begin()];
        throw Error(fmt::format(
            "{} in {} has no line information; build it with -g, or install its debug package, "
            "and collect again",
            routine.name, places.images[routine.image].path));
    }
    if (std::ranges::all_of(places.modules, &Module::standIn)) {
        throw Error(fmt::format(
            "nothing matches '{}': no sampled code has line information; build the program with "
            "-g, let it run long enough to be sampled, and collect again",
            element));
    }
    std::string near = nearestNames(selection.dimension(Viewpoint::routine), element);
    if (near.empty()) near = nearestNames(selection.dimension(Viewpoint::module), element);
    const Query& query = *selection.plan().series.front().query;
    throw Error(fmt::format(
        "no routine or module matches '{}'{}. A datafile knows only the code that {}: pca report "
        "--by routine or --by module lists it",
        element, near,
        query.isExact()     ? "is in own images"
        : query.isSampled() ? "samples fell in"
                            : "is on its stacks"));
}

}  // namespace

std::vector<Passage> findPassages(Selection& selection, const std::string& element) {
    const Places& places = selection.plan().profile->places;
    std::vector<Passage> passages;
    // Score-P names OpenMP's regions like "!$omp do @solve.f90:51".
    const bool isRoutine = std::ranges::count(places.routines, element, &Routine::name) > 0;
    if (const auto lines = parseLinePattern(element);
        lines && !lines->module.empty() && !isRoutine) {
        requireValidLines(*lines, element);
        passages = inModules(places, lines->module,
                             {0, lines->first, lines->last, Passage::Extent::lines});
        if (passages.empty()) explainAbsence(selection, lines->module, {});
        return passages;
    }

    std::vector<bool> chosen = routinesWhere(
        places, [&](const Routine& routine) { return matchesRoutine(element, routine, places); });
    passages = ofRoutines(places, chosen);
    // A pattern such as "s*" is about routines if any fit, or it would bring in all under /src.
    if (passages.empty()) passages = inModules(places, element, {0, 1, 0, Passage::Extent::module});
    if (passages.empty() && std::ranges::count(chosen, true) == 0) {
        chosen = routinesWhere(places, [&](const Routine& routine) {
            return matchesRoutineLoosely(element, routine);
        });
        passages = ofRoutines(places, chosen);
    }
    if (passages.empty()) explainAbsence(selection, element, chosen);
    return passages;
}

}  // namespace pca
