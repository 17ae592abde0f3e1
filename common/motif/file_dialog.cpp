#include "common/motif/file_dialog.h"

#include <filesystem>

#include "common/base/error.h"
#include "common/motif/callback.h"
#include "common/motif/widgets.h"

namespace pca {

namespace fs = std::filesystem;

FileDialog::FileDialog(const Application& application, std::string name, Listener chosen)
    : application_(application),
      name_(std::move(name)),
      chosen_(std::move(chosen)),
      replaceDialog_(application, "replaceDialog") {}

void FileDialog::show(const std::string& directory, const std::string& proposedName) {
    saves_ = false;
    if (!dialog_) {
        dialog_ = application_.fetch(name_, application_.shell());
        addCallback<&FileDialog::accept>(dialog_, accepted, *this);
        addCallback<&FileDialog::close>(dialog_, cancelled, *this);
    }
    std::error_code ignored;
    const fs::path start = fs::is_directory(directory, ignored) ? directory : ".";
    setStringResource(dialog_, XmNdirectory, fs::canonical(start));
    setResource(dialog_, XmNinitialFocus, child(dialog_, "Text"));
    TextField(child(dialog_, "Text")).set(proposedName);
    showDialog(dialog_);
}

void FileDialog::showToSave(const std::string& directory, const std::string& proposedName) {
    show(directory, proposedName);
    saves_ = true;
}

void FileDialog::accept() {
    const fs::path path =
        fs::path(stringResource(dialog_, XmNdirectory)) / textOf(child(dialog_, "Text"));
    const bool wantsDirectory =
        resource<unsigned char>(dialog_, XmNfileTypeMask) == XmFILE_DIRECTORY;
    std::error_code ignored;
    const bool isDirectory = fs::is_directory(path, ignored);
    if (isDirectory && !wantsDirectory) {
        setStringResource(dialog_, XmNdirectory, fs::canonical(path));
        return;
    }
    if (wantsDirectory && !isDirectory) throw Error(path.string() + " is no directory.");
    if (saves_ && fs::exists(path, ignored)) {
        return replaceDialog_.ask(path.filename().string() + " exists already. Replace it?",
                                  [this, path] { take(path); });
    }
    take(isDirectory ? fs::canonical(path) : path);
}

void FileDialog::take(const std::string& path) {
    chosen_(path);
    close();
}

void FileDialog::close() {
    XtUnmanageChild(dialog_);
}

std::string nearPath(const std::string& path) {
    const std::string here = (fs::current_path() / "").string();
    const bool isInside = path.starts_with(here) && path[here.size()] != '/';
    return isInside ? path.substr(here.size()) : path;
}

}  // namespace pca
