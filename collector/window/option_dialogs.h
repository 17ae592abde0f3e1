// The small dialogs of the Options menu. Each edits its part of the RunOptions.
#pragma once

#include <functional>

#include "common/motif/option_menu.h"
#include "common/motif/settings_dialog.h"
#include "common/motif/widgets.h"
#include "common/settings/measurement.h"

namespace pca {

class CollectionNameDialog : public SettingsDialog {
public:
    CollectionNameDialog(const Application& application, RunOptions& options,
                         std::function<void()> applied);

private:
    void load() override;
    void store() override;

    RunOptions& options_;
    TextField name_;
    TextField comment_;
};

class IntervalDialog : public SettingsDialog {
public:
    IntervalDialog(const Application& application, RunOptions& options,
                   std::function<void()> applied);

private:
    void load() override;
    void store() override;

    RunOptions& options_;
    OptionMenu elapsed_;
    OptionMenu cpu_;
};

class RunControlDialog : public SettingsDialog {
public:
    RunControlDialog(const Application& application, RunOptions& options,
                     std::function<void()> applied);

private:
    void load() override;
    void store() override;

    RunOptions& options_;
    TextField delay_;
    TextField duration_;
    Widget startsPaused_;
    Widget waitsForAll_;
    Widget keepsSource_;
};

}  // namespace pca
