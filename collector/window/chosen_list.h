// The right side of a PickDialog: what has been chosen, with Remove.
#pragma once

#include <functional>

#include "common/motif/row_view.h"
#include "common/motif/widgets.h"

namespace pca {

class ChosenList : private Rows {
public:
    struct Labels {
        const char* heading;
        const char* column;
        const char* whileEmpty;
        const char* nameColumn = nullptr;  // for entries of the form NAME=ENTRY
    };

    ChosenList(Widget dialog, const Labels& labels, std::function<void()> changed);

    const std::vector<std::string>& entries() const { return entries_; }
    bool has(const std::string& entry) const;  // under any name
    bool isUntouchedAndEmpty() const { return untouched_ && entries_.empty(); }

    void set(std::vector<std::string> entries);
    void add(const std::string& entry);

private:
    void remove();
    void takeKey(const XEvent& event);
    void update(std::size_t selected);

    std::vector<ColumnFormat> columns() const override;
    std::size_t rowCount() const override { return entries_.size(); }
    std::vector<Cell> cells(std::size_t row) const override;
    std::string notice() const override { return labels_.whileEmpty; }

    Widget dialog_;
    Labels labels_;
    std::function<void()> changed_;
    std::vector<std::string> entries_;
    bool untouched_ = true;
    RowView view_;
};

}  // namespace pca
