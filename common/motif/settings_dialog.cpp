#include "common/motif/settings_dialog.h"

#include "common/motif/callback.h"
#include "common/motif/widgets.h"

namespace pca {

SettingsDialog::SettingsDialog(const Application& application, const std::string& name,
                               std::function<void()> applied)
    : dialog_(application.fetch(name, application.shell())), applied_(std::move(applied)) {
    addCallback<&SettingsDialog::accept>(dialog_, accepted, *this);
    addCallback<&SettingsDialog::close>(dialog_, cancelled, *this);
    addCallback<&SettingsDialog::apply>(child(dialog_, "Apply"), activated, *this);
}

void SettingsDialog::show() {
    if (!isOpen()) load();
    showDialog(dialog_);
}

void SettingsDialog::reload() {
    if (isOpen()) load();
}

void SettingsDialog::apply() {
    store();
    applied_();
}

void SettingsDialog::accept() {
    apply();
    close();
}

void SettingsDialog::close() {
    XtUnmanageChild(dialog_);
}

}  // namespace pca
