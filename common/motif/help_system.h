// Joins widgets to help topics: F1, the Help key, dialogs' Help buttons and the Help menu.
//
// A topic names its widgets, so a new control needs no code here. Nothing is read until help is
// first asked for.
#pragma once

#include <optional>

#include "common/motif/help_pointer.h"
#include "common/motif/help_window.h"

namespace pca {

class HelpSystem {
public:
    // Serves the widgets that are made from now on.
    explicit HelpSystem(Application& application);
    HelpSystem(const HelpSystem&) = delete;
    HelpSystem& operator=(const HelpSystem&) = delete;

    void connectMenu(Widget mainWindow);

    const HelpTopic* ownTopic(Widget widget);  // null if it has none

private:
    const HelpLibrary& library();
    const HelpTopic& topicNamed(const std::string& id);
    void show(const HelpTopic& topic);
    void showFor(Widget widget);  // its own topic, or that of what it is part of
    void showChosen(const XmRowColumnCallbackStruct& entry);
    void listTasks();
    void showVersion();

    const Application& application_;
    Widget mainWindow_ = nullptr;
    Widget versionDialog_ = nullptr;
    std::optional<HelpPointer> pointer_;
    std::optional<HelpLibrary> library_;
    std::optional<HelpWindow> window_;
};

}  // namespace pca
