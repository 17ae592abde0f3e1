#include "common/motif/help_system.h"

#include <X11/IntrinsicP.h>
#include <Xm/PushB.h>
#include <Xm/RowColumn.h>

#include <cctype>
#include <set>

#include "common/base/error.h"
#include "common/base/installation.h"
#include "common/motif/callback.h"
#include "common/motif/widgets.h"

namespace pca {
namespace {

// An entry of Help > Tasks is named after its topic.
constexpr std::string_view taskPrefix = "task_";

// The first letter of a word if one is free, and else any.
KeySym freeMnemonic(const std::string& label, std::set<int>& taken) {
    for (const auto isCandidate : {::isupper, ::islower}) {
        for (const unsigned char letter : label) {
            if (isCandidate(letter) && taken.insert(std::tolower(letter)).second) return letter;
        }
    }
    return NoSymbol;
}

}  // namespace

HelpSystem::HelpSystem(Application& application) : application_(application) {
    application.addFilter([this](XEvent& event) { return !pointer_ || pointer_->filter(event); });
    const XtCallbackProc adopt = [](Widget, XtPointer self, XtPointer data) {
        const XtCallbackProc help = [](Widget widget, XtPointer system, XtPointer) {
            guarded(widget, [&] { static_cast<HelpSystem*>(system)->showFor(widget); });
        };
        Widget created = static_cast<XtCreateHookData>(data)->widget;
        if (XtHasCallbacks(created, XmNhelpCallback) == XtCallbackHasNone) {
            XtAddCallback(created, XmNhelpCallback, help, self);
        }
    };
    XtAddCallback(XtHooksOfDisplay(XtDisplay(application.shell())), XtNcreateHook, adopt, this);
}

void HelpSystem::connectMenu(Widget mainWindow) {
    mainWindow_ = mainWindow;
    Widget menu = child(mainWindow, "helpMenu");
    setResource(child(mainWindow, "menuBar"), XmNmenuHelpWidget, menu);
    pointer_.emplace(menu, [this](Widget widget) { showFor(widget); });
    addCallback<&HelpSystem::listTasks>(
        menu, CallbackList<XmAnyCallbackStruct>{XmNcascadingCallback}, *this);
    for (const char* pane : {"helpPane", "tasksPane"}) {
        addCallback<&HelpSystem::showChosen>(child(mainWindow, pane), entryChosen, *this);
    }
}

const HelpLibrary& HelpSystem::library() {
    if (!library_) library_.emplace(helpDirectory());
    return *library_;
}

const HelpTopic& HelpSystem::topicNamed(const std::string& id) {
    const HelpTopic* topic = library().find(id);
    if (!topic) throw Error("The help topic is missing; install PCA again.");
    return *topic;
}

const HelpTopic* HelpSystem::ownTopic(Widget widget) {
    const std::string name = XtName(widget);
    if (name.starts_with(taskPrefix)) return library().find(name.substr(taskPrefix.size()));
    for (Widget outer = XtParent(widget); outer; outer = XtParent(outer)) {
        for (const char* scope : {XtName(outer), XtClass(outer)->core_class.class_name}) {
            if (const HelpTopic* topic = library().forWidget(scope + ("." + name))) return topic;
        }
    }
    if (const HelpTopic* topic = library().forWidget(name)) return topic;
    // The entries of a menu that is filled from the data, such as runs_1, share "runs_*".
    const std::size_t separator = name.find('_');
    if (separator == std::string::npos) return nullptr;
    return library().forWidget(name.substr(0, separator) + "_*");
}

void HelpSystem::show(const HelpTopic& topic) {
    if (!window_) window_.emplace(application_, library());
    window_->show(topic);
}

void HelpSystem::showFor(Widget widget) {
    for (; widget; widget = XtParent(widget)) {
        if (const HelpTopic* topic = ownTopic(widget)) return show(*topic);
    }
}

void HelpSystem::showChosen(const XmRowColumnCallbackStruct& entry) {
    const std::string name = XtName(entry.widget);
    if (name == "onContextItem" && pointer_) return pointer_->chooseOnContext();
    if (name == "onVersionItem") return showVersion();
    showFor(name == "onWindowItem" ? mainWindow_ : entry.widget);
}

void HelpSystem::listTasks() {
    Widget pane = child(mainWindow_, "tasksPane");
    if (!childrenOf(pane).empty()) return;
    std::set<int> mnemonics;
    for (const HelpTopic* task : library().relatedTo(topicNamed("tasks"))) {
        XtVaCreateManagedWidget((std::string(taskPrefix) + task->id).c_str(),
                                xmPushButtonWidgetClass, pane, XmNlabelString,
                                compound(task->title).get(), XmNmnemonic,
                                freeMnemonic(task->title, mnemonics), nullptr);
    }
}

void HelpSystem::showVersion() {
    if (!versionDialog_) {
        versionDialog_ = application_.fetch("versionDialog", application_.shell());
        XtUnmanageChild(child(versionDialog_, "Cancel"));
    }
    showMessage(versionDialog_, resource<String>(application_.shell(), XmNtitle) +
                                    std::string(" " PACKAGE_VERSION "\n"
                                                "A performance and coverage analyzer for Linux\n"
                                                "Free software, under the MIT licence"));
}

}  // namespace pca
