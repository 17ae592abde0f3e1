// The File menu: opening and merging datafiles, and starting the Collector.
#pragma once

#include "analyzer/window/exploration.h"
#include "analyzer/window/import_dialogs.h"
#include "analyzer/window/start_rows.h"
#include "common/motif/file_dialog.h"

namespace pca {

class FileMenu {
public:
    FileMenu(const Application& application, Widget window, Exploration& exploration);
    FileMenu(const FileMenu&) = delete;
    FileMenu& operator=(const FileMenu&) = delete;

    StartRows::Actions startActions();

private:
    void showItems();
    std::string directory() const;
    void listRecent();
    void openRecent(const XmRowColumnCallbackStruct& entry);
    void browse();
    void browseAnother();
    void browseMerge();
    void openAlso(const std::string& path);
    void mergeInto(const std::string& path);
    void openCollector();

    Widget window_;
    Exploration& exploration_;
    FileDialog openDialog_, addDialog_, mergeDialog_;
    ImportDialogs importDialogs_;
    std::vector<std::string> recent_;  // by entry of its menu
    std::vector<std::string> noted_;
};

}  // namespace pca
