// Save Chart and Export, each a menu of formats that leads to a file dialog.
#pragma once

#include "analyzer/export/formats.h"
#include "analyzer/window/chart_panel.h"
#include "common/motif/file_dialog.h"

namespace pca {

class SaveMenu {
public:
    SaveMenu(const Application& application, Widget window, Exploration& exploration,
             ChartPanel& chartPanel);
    SaveMenu(const SaveMenu&) = delete;
    SaveMenu& operator=(const SaveMenu&) = delete;

private:
    void showItems();
    void browse(const XmRowColumnCallbackStruct& entry);
    void saveChart(const std::string& path);
    void exportData(const std::string& path);

    Widget window_;
    Exploration& exploration_;
    ChartPanel& chartPanel_;
    FileDialog saveDialog_, exportDialog_;
    const ExportFormat* chartFormat_ = nullptr;
    const ExportFormat* exportFormat_ = nullptr;
};

}  // namespace pca
