#include "collector/window/element_candidates.h"

#include <strings.h>

#include <algorithm>
#include <filesystem>

#include "common/base/counted.h"

namespace pca {
namespace {

std::string labelOf(const ListedRoutine& routine) {
    return routine.name + routine.signature + (routine.onlyInlined ? "  (inlined)" : "");
}

}  // namespace

void RoutineCandidates::take(const ProgramListing& listing) {
    allItems.clear();
    foundItems.clear();
    shownItems.clear();
    for (const ListedModule& module : listing.modules) {
        for (const ListedRoutine& routine : module.routines) {
            allItems.push_back(
                {&module, &routine, routine.name + routine.signature + ' ' + module.element});
        }
    }
}

std::string RoutineCandidates::heading() const {
    return countedHeading("Routines", foundItems.size(), allItems.size());
}

std::string RoutineCandidates::entryOf(std::size_t row) const {
    const Item& item = *shownItems.at(row);
    return item.routine ? item.routine->element : item.module->element;
}

void RoutineCandidates::keepFound(const Search& search) {
    foundItems.clear();
    for (const Item& item : allItems) {
        if (search.finds(item.searched)) foundItems.push_back(&item);
    }
}

// One of that very name, or else the first that has the words in its own name.
std::size_t RoutineCandidates::likeliest(const Search& search) const {
    const auto nameOf = [](const Item* item) -> const std::string& {
        return item->routine ? item->routine->name : item->module->element;
    };
    auto best = std::ranges::find_if(
        shownItems, [&](const std::string& name) { return search.isExactly(name); }, nameOf);
    if (best == shownItems.end()) {
        best = std::ranges::find_if(
            shownItems, [&](const std::string& name) { return search.finds(name); }, nameOf);
    }
    return best == shownItems.end() ? 0 : best - shownItems.begin();
}

std::size_t RoutineList::narrow(const Search& search) {
    keepFound(search);
    shownItems = foundItems;
    if (byName_) {
        std::ranges::stable_sort(shownItems, [](const Item* one, const Item* other) {
            return strcasecmp(one->routine->name.c_str(), other->routine->name.c_str()) < 0;
        });
    }
    return likeliest(search);
}

std::vector<ColumnFormat> RoutineList::columns() const {
    return {{.title = "Routine", .stretch = 1},
            {.title = "Module"},
            {.title = "Line", .align = Align::right}};
}

std::vector<Cell> RoutineList::cells(std::size_t row) const {
    const Item& item = *shownItems.at(row);
    return {{labelOf(*item.routine)},
            {item.module->element, Ink::faintText},
            {std::to_string(item.routine->line), Ink::faintText}};
}

void ModuleTree::take(const ProgramListing& listing) {
    RoutineCandidates::take(listing);
    modules_.clear();
    for (const ListedModule& module : listing.modules) modules_.push_back({&module, nullptr});
    if (listing.modules.empty()) return;
    // They are in order, so what the first and the last share, all do.
    const std::string& first = listing.modules.front().path;
    const auto differing = std::ranges::mismatch(first, listing.modules.back().path).in1;
    sharedStart_ = std::string(first.begin(), differing).rfind('/') + 1;
}

std::size_t ModuleTree::narrow(const Search& search) {
    keepFound(search);
    open_.clear();
    if (!search.isEmpty() || modules_.size() == 1) {
        for (const Item* item : foundItems) open_.insert(item->module);
    }
    layOut();
    return likeliest(search);
}

void ModuleTree::layOut() {
    shownItems.clear();
    for (const Item* item : foundItems) {
        if (shownItems.empty() || shownItems.back()->module != item->module) {
            shownItems.push_back(&modules_[item->module - modules_.front().module]);
        }
        if (open_.contains(item->module)) shownItems.push_back(item);
    }
}

void ModuleTree::expand(std::size_t row, bool open) {
    const Item& item = *shownItems.at(row);
    if (item.routine) return;
    if (open) {
        open_.insert(item.module);
    } else {
        open_.erase(item.module);
    }
    layOut();
}

std::vector<ColumnFormat> ModuleTree::columns() const {
    return {{.title = "Module and routine", .stretch = 1}, {.title = "Where"}};
}

std::vector<Cell> ModuleTree::cells(std::size_t row) const {
    const Item& item = *shownItems.at(row);
    if (item.routine) {
        return {{.text = labelOf(*item.routine), .depth = 1, .expander = Expander::leaf},
                {"line " + std::to_string(item.routine->line), Ink::faintText}};
    }
    const std::filesystem::path path = item.module->path.substr(sharedStart_);
    return {{.text = path.filename().string() + "  (" +
                     counted(item.module->routines.size(), "routine") + ")",
             .expander = open_.contains(item.module) ? Expander::open : Expander::closed},
            {path.parent_path(), Ink::faintText}};
}

}  // namespace pca
