// The Score-P installations that have been found, and the searches that find them.
#pragma once

#include "collector/scorep/installations.h"
#include "collector/window/background_call.h"
#include "collector/window/setup/row_tooltip.h"
#include "collector/window/setup/setup_context.h"

namespace pca {

// With the menus' first choices for what is not set.
Toolchain toolchainOf(const SetupSettings& setup);

class InstallationList : private Rows {
public:
    explicit InstallationList(const SetupContext& context);

    void show();  // looks in PATH at first, and then for the one in the settings

    void searchModules();
    void searchPrefix(const std::string& directory);  // and chooses it
    bool isSearching() const { return !searching_.empty(); }

    const Installation* chosen() const;  // null if none is
    std::string remark() const;          // on the search, or on the chosen one

private:
    void search(const char* activity, const std::vector<std::string>& options,
                bool chooses = false);
    void take(const std::string& json, bool chooses);
    void lookForChosen();

    std::vector<ColumnFormat> columns() const override;
    std::size_t rowCount() const override { return found_.size(); }
    std::vector<Cell> cells(std::size_t row) const override;
    std::string notice() const override;
    void rowSelected(std::size_t row) override;

    const SetupContext& context_;
    std::vector<Installation> found_;
    std::string notes_;
    std::string searching_;
    std::optional<std::string> soughtLast_;  // nothing before the first search
    BackgroundCall search_;
    Timer afterSearch_;
    RowView view_;
    RowTooltip tooltip_;
};

}  // namespace pca
