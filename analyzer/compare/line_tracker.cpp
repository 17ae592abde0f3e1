#include "analyzer/compare/line_tracker.h"

#include "analyzer/compare/text_match.h"
#include "analyzer/model/module_text.h"

namespace pca {

LineTracker::LineTracker(const Plan& from, const Plan& to, const Counterparts& counterparts)
    : from_(from), to_(to), counterparts_(counterparts) {
    const std::vector<Routine>& routines = from.profile->places.routines;
    for (std::size_t i = 0; i < routines.size(); ++i) {
        // What follows a lambda that only this side saw is still its owner's.
        const bool isLoneLambda = counterparts.routines[i] == noIndex &&
                                  routines[i].name.find("{lambda") != std::string::npos;
        if (routines[i].line == 0 || isLoneLambda) continue;
        std::optional<LinePlace>& theirs = openings_[{routines[i].module, routines[i].line}];
        if (counterparts.routines[i] == noIndex) continue;
        const Routine& other = to.profile->places.routines[counterparts.routines[i]];
        if (other.line > 0) pairedOpenings_.insert(theirs.emplace(other.module, other.line));
    }
}

const LineTracker::Text& LineTracker::textOf(const Plan& plan, std::uint32_t module) {
    const auto [entry, isNew] = texts_.try_emplace({&plan, module});
    const Module& file = plan.profile->places.modules[module];
    if (isNew && !file.hashes.empty()) {
        const ModuleText text = readModule(*plan.model, *plan.profile, plan.project, file);
        if (!text.hasChanged) entry->second = sourceLinesOf(text).lines;
    }
    return entry->second;
}

std::string LineTracker::textAt(LinePlace place) {
    const Text& text = textOf(from_, place.module);
    return place.line - 1 < text.size() ? text[place.line - 1] : "";
}

const LineTracker::Edits& LineTracker::editsOf(std::uint32_t module) {
    const auto [entry, isNew] = edits_.try_emplace(module);
    Edits& edits = entry->second;
    const std::uint32_t other = counterparts_.modules[module];
    if (!isNew || other == noIndex) return edits;
    const std::vector<ContentHash>& ours = from_.profile->places.modules[module].hashes;
    const std::vector<ContentHash>& theirs = to_.profile->places.modules[other].hashes;
    edits.none = !counterparts_.rebuilt ||
                 (!ours.empty() && !theirs.empty() && ours.back() == theirs.back());
    if (edits.none || textOf(from_, module).empty() || textOf(to_, other).empty()) return edits;
    edits.numbers = matchLines(textOf(from_, module), textOf(to_, other));
    edits.taken.resize(textOf(to_, other).size() + 1);
    for (const std::uint32_t line : *edits.numbers) edits.taken[line] = true;
    return edits;
}

std::optional<LinePlace> LineTracker::byRoutine(LinePlace place) const {
    auto opening = openings_.upper_bound(place);
    if (opening == openings_.begin() || (--opening)->first.module != place.module) return {};
    const std::optional<LinePlace>& theirs = opening->second;
    if (!theirs) return std::nullopt;
    const LinePlace found{theirs->module, theirs->line + place.line - opening->first.line};
    const auto following = pairedOpenings_.upper_bound(*theirs);
    if (following != pairedOpenings_.end() && *following <= found) return std::nullopt;
    return found;
}

std::optional<LinePlace> LineTracker::follow(LinePlace place) {
    const std::uint32_t other = counterparts_.modules[place.module];
    const Edits& edits = editsOf(place.module);
    if (other != noIndex && (edits.none || place.line == 0)) return LinePlace{other, place.line};
    const std::optional<LinePlace> guess = byRoutine(place);
    if (!edits.numbers) {
        if (guess) guessed_.insert(from_.profile->places.modules[place.module].path);
        return guess;
    }
    if (place.line > edits.numbers->size()) return std::nullopt;
    if (const std::uint32_t line = (*edits.numbers)[place.line - 1]) return LinePlace{other, line};

    // To a comparison of texts, a routine that was moved looks deleted.
    if (!guess) return std::nullopt;
    const Text& text = textOf(to_, guess->module);
    const bool isThere = guess->line <= text.size() &&
                         !(guess->module == other && edits.taken[guess->line]) &&
                         unindented(text[guess->line - 1]) == unindented(textAt(place));
    return isThere ? guess : std::nullopt;
}

}  // namespace pca
