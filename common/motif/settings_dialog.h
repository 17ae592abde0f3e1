// A dialog with OK, Apply and Cancel: OK applies and closes, Apply applies, Cancel discards.
#pragma once

#include <functional>
#include <string>

#include "common/motif/application.h"

namespace pca {

class SettingsDialog {
public:
    SettingsDialog(const SettingsDialog&) = delete;
    SettingsDialog& operator=(const SettingsDialog&) = delete;
    virtual ~SettingsDialog() = default;

    void show();
    void reload();  // after the settings were changed from elsewhere
    void close();
    bool isOpen() const { return XtIsManaged(dialog_); }

protected:
    // `name` is that of an XmTemplateDialog in the UIL, with a button named Apply.
    SettingsDialog(const Application& application, const std::string& name,
                   std::function<void()> applied);

    Widget dialog() const { return dialog_; }
    void accept();  // as OK does

private:
    virtual void load() = 0;   // from the settings into the widgets
    virtual void store() = 0;  // and back; if it throws, the dialog stays open

    void apply();

    Widget dialog_;
    std::function<void()> applied_;
};

}  // namespace pca
