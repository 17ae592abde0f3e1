#include "analyzer/chart/gap_text.h"

#include <fmt/core.h>

#include <algorithm>

#include "analyzer/query/gaps.h"
#include "analyzer/query/tabulate.h"
#include "common/base/counted.h"

namespace pca {
namespace {

bool wasChosen(const Gap& gap) {
    return gap.probing <= Probing::notChosen;
}

// "a, b and 3 more"
std::string namesOf(const Gap& gap, const Places& places) {
    constexpr std::size_t most = 3;
    if (wasChosen(gap) && gap.routines.size() > most)
        return counted(gap.routines.size(), "routine");
    std::string names;
    for (std::size_t i = 0; i < std::min(most, gap.routines.size()); ++i) {
        names.append(i > 0 ? ", " : "").append(places.routines[gap.routines[i]].name);
    }
    if (gap.routines.size() > most)
        names += fmt::format(" and {} more", gap.routines.size() - most);
    return names;
}

Key keyOf(const Gap& gap, Viewpoint viewpoint, Selection& selection) {
    const std::string label =
        isPlace(viewpoint) ? fmt::format("(not instrumented: {})", reasonFor(gap.probing)) : "";
    std::vector<Field> fields;
    for (const std::string_view name : selection.dimension(viewpoint).fieldNames) {
        if (!isPlace(viewpoint)) break;
        fields.push_back(name == "line" ? Field{name, 0}
                                        : Field{name, name.ends_with("signature") ? "" : label});
    }
    Key key = makeKey(viewpoint, label, "", std::move(fields), "");
    key.filters.clear();
    return key;
}

}  // namespace

void noteUninstrumented(Selection& selection, Heading& heading) {
    std::string note;
    for (const Gap& gap : findGaps(selection)) {
        note +=
            fmt::format("{}{} ({})", note.empty() ? "Not instrumented, and in no figure: " : "; ",
                        namesOf(gap, selection.plan().profile->places), reasonFor(gap.probing));
        if (wasChosen(gap)) continue;
        for (const std::uint32_t routine : gap.routines) {
            heading.notInstrumented.push_back(
                {selection.keyOf(Viewpoint::routine, routine), reasonFor(gap.probing)});
        }
    }
    if (!note.empty()) heading.notes.push_back(note);
}

void addGapRows(Selection& selection, const Figures& figures, Chart& chart) {
    if (std::ranges::none_of(chart.request.viewpoints, isPlace)) return;
    for (const Gap& gap : findGaps(selection)) {
        Row& row =
            chart.rows.emplace_back(figures.rowOf(std::vector<Sums>(chart.heading.totals.size())));
        for (const Viewpoint viewpoint : chart.request.viewpoints) {
            row.keys.push_back(std::make_shared<const Key>(keyOf(gap, viewpoint, selection)));
        }
    }
}

}  // namespace pca
