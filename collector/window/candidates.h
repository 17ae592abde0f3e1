// What there is to pick from in a PickDialog: a program's routines, modules or images as rows.
#pragma once

#include <memory>

#include "collector/window/pca_answers.h"
#include "common/motif/rows.h"

namespace pca {

// Words, in any order and any letter case, that may have shell wildcards.
class Search {
public:
    explicit Search(const std::string& text = "");

    bool isEmpty() const { return words_.empty(); }
    bool finds(const std::string& text) const;
    bool isExactly(const std::string& name) const;

private:
    std::vector<std::string> words_;
};

class Candidates {
public:
    virtual ~Candidates() = default;

    // `listing` must last until another is taken.
    virtual void take(const ProgramListing& listing) = 0;
    // Returns the row that was most likely meant.
    virtual std::size_t narrow(const Search& search) = 0;

    virtual std::string heading() const = 0;
    virtual std::vector<ColumnFormat> columns() const = 0;
    virtual std::size_t rowCount() const = 0;
    virtual std::vector<Cell> cells(std::size_t row) const = 0;
    virtual std::string entryOf(std::size_t row) const = 0;  // as the option takes it
    virtual void expand(std::size_t /*row*/, bool /*open*/) {}
};

// "Routines (12 of 11,000)"
std::string countedHeading(const std::string& title, std::size_t shown, std::size_t all);

}  // namespace pca
