// A program's routines, as a list and as a tree of modules.
#pragma once

#include <set>

#include "collector/window/candidates.h"

namespace pca {

class RoutineCandidates : public Candidates {
public:
    void take(const ProgramListing& listing) override;
    std::string heading() const override;
    std::size_t rowCount() const override { return shownItems.size(); }
    std::string entryOf(std::size_t row) const override;

protected:
    struct Item {
        const ListedModule* module;
        const ListedRoutine* routine;  // null for the module itself
        std::string searched{};
    };

    void keepFound(const Search& search);               // in foundItems
    std::size_t likeliest(const Search& search) const;  // of shownItems

    std::vector<Item> allItems;  // the routines, by module and line
    std::vector<const Item*> foundItems;
    std::vector<const Item*> shownItems;
};

class RoutineList : public RoutineCandidates {
public:
    void sortByName(bool byName) { byName_ = byName; }  // at the next narrowing; else by module

    std::size_t narrow(const Search& search) override;
    std::vector<ColumnFormat> columns() const override;
    std::vector<Cell> cells(std::size_t row) const override;

private:
    bool byName_ = false;
};

class ModuleTree : public RoutineCandidates {
public:
    void take(const ProgramListing& listing) override;
    std::size_t narrow(const Search& search) override;  // opens the modules that it leaves
    std::vector<ColumnFormat> columns() const override;
    std::vector<Cell> cells(std::size_t row) const override;
    void expand(std::size_t row, bool open) override;

private:
    void layOut();

    std::vector<Item> modules_;
    std::set<const ListedModule*> open_;
    std::size_t sharedStart_ = 0;  // of their paths
};

}  // namespace pca
