// Load Recent Measurement: puts every setting back as it was.
#pragma once

#include "common/motif/row_view.h"
#include "common/motif/settings_dialog.h"
#include "common/motif/widgets.h"
#include "common/settings/measurement.h"

namespace pca {

class RecentDialog : public SettingsDialog, private Rows {
public:
    // Applying it replaces `measurement`.
    RecentDialog(const Application& application, Measurement& measurement,
                 std::function<void()> applied);

private:
    void load() override;
    void store() override;
    void forget();
    void showSelected();

    std::vector<ColumnFormat> columns() const override;
    std::size_t rowCount() const override { return recent_.size(); }
    std::vector<Cell> cells(std::size_t row) const override;
    std::string notice() const override;
    void rowSelected(std::size_t) override { showSelected(); }
    void rowActivated(std::size_t) override { accept(); }

    Measurement& measurement_;
    std::vector<RecentMeasurement> recent_;
    TextField command_;
    RowView view_;
};

}  // namespace pca
