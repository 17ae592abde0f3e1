#include "common/motif/file_dialog.h"

#include <filesystem>

#include "common/base/error.h"
#include "common/motif/callback.h"
#include "common/motif/widgets.h"

namespace pca {

namespace fs = std::filesystem;

FileDialog::FileDialog(const Application& application, std::string name, Listener chosen)
    : application_(application), name_(std::move(name)), chosen_(std::move(chosen)) {}

void FileDialog::show(const std::string& directory) {
    if (!dialog_) {
        dialog_ = application_.fetch(name_, application_.shell());
        addCallback<&FileDialog::accept>(dialog_, accepted, *this);
        addCallback<&FileDialog::close>(dialog_, cancelled, *this);
    }
    std::error_code ignored;
    const fs::path start = fs::is_directory(directory, ignored) ? directory : ".";
    setStringResource(dialog_, XmNdirectory, fs::canonical(start));
    setResource(dialog_, XmNinitialFocus, child(dialog_, "Text"));
    XtManageChild(dialog_);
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
    chosen_(isDirectory ? fs::canonical(path) : path);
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
