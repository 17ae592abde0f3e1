// The list of the datafile's runs, newest first.
#pragma once

#include <functional>

#include "collector/window/pca_answers.h"
#include "common/motif/row_view.h"

namespace pca {

class RunList : private Rows {
public:
    RunList(Widget area, std::function<void()> activated);

    void load(const std::string& datafile);  // and selects the newest

    const std::vector<ListedRun>& runs() const { return runs_; }
    const ListedRun* selected() const;  // null if there are none

private:
    std::vector<ColumnFormat> columns() const override;
    std::size_t rowCount() const override { return runs_.size(); }
    std::vector<Cell> cells(std::size_t row) const override;
    std::string notice() const override { return notice_; }
    void rowActivated(std::size_t) override { activated_(); }

    std::function<void()> activated_;
    std::vector<ListedRun> runs_;
    std::string notice_;
    RowView view_;
};

}  // namespace pca
