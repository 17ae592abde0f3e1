#include "common/datafile/record_parts.h"

#include <algorithm>

#include "common/datafile/names_builder.h"

namespace pca {
namespace {

constexpr std::size_t numberRowsInPart = 65536;
constexpr std::size_t textRowsInPart = 8192;

// Picks the same rows from any number of columns.
struct Rows {
    std::size_t first;
    std::size_t count;

    template <class Value>
    std::vector<Value> operator()(const std::vector<Value>& column) const {
        return {column.begin() + std::min(first, column.size()),
                column.begin() + std::min(first + count, column.size())};
    }
};

}  // namespace

void forEachPart(const Roster& roster, const PartVisitor<Roster>& visit) {
    const std::size_t longest = std::max({roster.images.size(), roster.processes.size(),
                                          roster.threads.size(), roster.omissions.size()});
    if (longest <= textRowsInPart) return visit(roster);
    for (Rows rows{0, textRowsInPart}; rows.first < longest; rows.first += rows.count) {
        visit({rows(roster.images), rows(roster.processes), rows(roster.threads),
               rows(roster.omissions)});
    }
}

void forEachPart(const Stacks& stacks, const PartVisitor<Stacks>& visit) {
    const std::size_t count = stacks.parent.size();
    if (count <= numberRowsInPart) return visit(stacks);
    for (Rows rows{0, numberRowsInPart}; rows.first < count; rows.first += rows.count) {
        visit({static_cast<StackId>(stacks.first + rows.first), rows(stacks.parent),
               rows(stacks.image), rows(stacks.address)});
    }
}

void forEachPart(const TimeSlices& slices, const PartVisitor<TimeSlices>& visit) {
    const std::size_t count = slices.thread.size();
    if (count <= numberRowsInPart) return visit(slices);
    for (Rows rows{0, numberRowsInPart}; rows.first < count; rows.first += rows.count) {
        visit({rows(slices.thread), rows(slices.end), rows(slices.duration), rows(slices.stack),
               rows(slices.state), rows(slices.service), rows(slices.samples)});
    }
}

void forEachPart(const Names& names, const PartVisitor<Names>& visit) {
    if (names.address.size() <= textRowsInPart) return visit(names);
    std::size_t entry = 0;
    for (std::size_t first = 0; first < names.address.size(); first += textRowsInPart) {
        NamesBuilder part;
        const auto moduleInPart = [&](std::uint32_t index) {
            return index == noIndex ? noIndex : part.addModule(names.modules.at(index));
        };
        const std::size_t end = std::min(first + textRowsInPart, names.address.size());
        for (std::size_t i = first; i < end; ++i) {
            part.addAddress(names.address[i]);
            for (std::uint32_t left = names.depth.at(i); left > 0; --left, ++entry) {
                RoutineName routine = names.routines.at(names.routine.at(entry));
                routine.module = moduleInPart(routine.module);
                part.addFrame(part.addRoutine(routine), moduleInPart(names.module.at(entry)),
                              names.line.at(entry));
            }
        }
        visit(part.names());
    }
}

}  // namespace pca
