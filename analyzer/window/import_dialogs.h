// File > Import: it asks for Score-P's file, then for a datafile, and opens the new run.
#pragma once

#include "analyzer/window/exploration.h"
#include "common/motif/file_dialog.h"

namespace pca {

class ImportDialogs {
public:
    ImportDialogs(const Application& application, Widget window, Exploration& exploration);
    ImportDialogs(const ImportDialogs&) = delete;
    ImportDialogs& operator=(const ImportDialogs&) = delete;

    void browse();

private:
    void chooseSource(const std::string& path);
    void importInto(const std::string& path);

    Exploration& exploration_;
    FileDialog sourceDialog_, outputDialog_;
    std::string source_;
};

}  // namespace pca
