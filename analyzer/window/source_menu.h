// What can be done with the source of the selection: edit it, find it, and accept it as not
// covered.
#pragma once

#include "analyzer/window/anc_dialog.h"
#include "common/motif/file_dialog.h"

namespace pca {

class SourceMenu {
public:
    SourceMenu(const Application& application, Widget window, Exploration& exploration);
    SourceMenu(const SourceMenu&) = delete;
    SourceMenu& operator=(const SourceMenu&) = delete;

private:
    void showItems();
    std::string missingModule() const;
    void openInEditor();
    void browse();
    void locate(const std::string& path);
    void accept();
    void askToUnaccept();

    const Application& application_;
    Widget window_;
    Exploration& exploration_;
    std::string missing_;  // a module of the chart whose text was not found
    std::string sought_;   // that of the dialog
    FileDialog locateDialog_;
    QuestionDialog unacceptDialog_;
    std::optional<AncDialog> ancDialog_;
};

}  // namespace pca
