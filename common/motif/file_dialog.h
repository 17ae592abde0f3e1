// Motif's filtering file dialog, made when it is first needed.
#pragma once

#include <functional>
#include <string>

#include "common/motif/question_dialog.h"

namespace pca {

class FileDialog {
public:
    // The dialog stays open if `chosen` throws.
    using Listener = std::function<void(const std::string& path)>;

    // `name` is the dialog's in the UIL, which gives its title, filter and kind of file.
    FileDialog(const Application& application, std::string name, Listener chosen);
    FileDialog(const FileDialog&) = delete;
    FileDialog& operator=(const FileDialog&) = delete;

    // The directory "" is the current one.
    void show(const std::string& directory, const std::string& proposedName = "");
    // For a file that `chosen` will overwrite: it asks first if there is one.
    void showToSave(const std::string& directory, const std::string& proposedName);

private:
    void accept();
    void take(const std::string& path);
    void close();

    const Application& application_;
    std::string name_;
    Listener chosen_;
    Widget dialog_ = nullptr;
    QuestionDialog replaceDialog_;
    bool saves_ = false;
};

// Without the current directory, if it lies in there: shorter, in a command line.
std::string nearPath(const std::string& path);

}  // namespace pca
