// What stands in place of a chart while no datafile is open: the ways to get one.
#pragma once

#include <functional>

#include "common/motif/rows.h"

namespace pca {

class StartRows : public Rows {
public:
    struct Actions {
        std::function<void(const std::string& path)> open;
        std::function<void()> browse;
        std::function<void()> collect;
    };
    explicit StartRows(const Actions& actions);

    std::vector<ColumnFormat> columns() const override;
    std::size_t rowCount() const override { return offers_.size(); }
    std::vector<Cell> cells(std::size_t row) const override { return offers_.at(row).cells; }
    std::string notice() const override { return ""; }
    void rowActivated(std::size_t row) override;

private:
    struct Offer {
        std::vector<Cell> cells;
        std::function<void()> action;
    };
    std::vector<Offer> offers_;
};

}  // namespace pca
