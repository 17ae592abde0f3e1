// Where a line of one build is in another. With both texts at hand it follows the edits between
// them; otherwise a line keeps its distance from the opening of its routine.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "analyzer/compare/counterparts.h"
#include "analyzer/query/plan.h"

namespace pca {

struct LinePlace {
    std::uint32_t module = 0;
    std::uint32_t line = 0;

    auto operator<=>(const LinePlace&) const = default;
};

class LineTracker {
public:
    // All three must outlive it.
    LineTracker(const Plan& from, const Plan& to, const Counterparts& counterparts);

    std::optional<LinePlace> follow(LinePlace place);  // empty if it is gone
    // As it was built; empty if that text is not to be had.
    std::string textAt(LinePlace place);
    // The modules, so far, that have changed and whose lines had to go by their routines.
    const std::set<std::string>& guessed() const { return guessed_; }

private:
    using Text = std::vector<std::string>;
    struct Edits {
        bool none = false;
        std::optional<std::vector<std::uint32_t>> numbers;  // as matchLines gives them
        std::vector<bool> taken;                            // by line of the other text
    };

    const Edits& editsOf(std::uint32_t module);
    const Text& textOf(const Plan& plan, std::uint32_t module);
    std::optional<LinePlace> byRoutine(LinePlace place) const;

    const Plan& from_;
    const Plan& to_;
    const Counterparts& counterparts_;
    std::map<LinePlace, std::optional<LinePlace>>
        openings_;                        // of routines, and their counterparts'
    std::set<LinePlace> pairedOpenings_;  // in `to`
    std::map<std::uint32_t, Edits> edits_;
    std::map<std::pair<const Plan*, std::uint32_t>, Text> texts_;
    std::set<std::string> guessed_;
};

}  // namespace pca
