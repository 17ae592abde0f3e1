#include "common/motif/help_system.h"

#include <X11/cursorfont.h>
#include <Xm/RowColumn.h>

#include <map>

#include "common/base/error.h"
#include "common/base/installation.h"
#include "common/motif/callback.h"
#include "common/motif/widgets.h"

namespace pca {
namespace {

// The entries of the Help menu that lead to one fixed topic.
const std::map<std::string, std::string> menuTopics{
    {"overviewItem", "overview"},          {"preparingItem", "preparing"},
    {"collectingItem", "collecting-time"}, {"readingItem", "reading-time"},
    {"countingItem", "counting-guide"},    {"coverageItem", "coverage-guide"},
    {"acceptingItem", "accepting"},        {"exportingItem", "exporting"},
    {"glossaryItem", "glossary"},          {"onHelpItem", "using-help"}};

// Null outside this program's windows.
Widget widgetUnder(const XButtonEvent& click) {
    Window window = None;
    int x = 0, y = 0;
    for (Window inner = click.root; inner != None;) {
        window = inner;
        XTranslateCoordinates(click.display, click.root, window, click.x_root, click.y_root, &x, &y,
                              &inner);
    }
    Widget widget = XtWindowToWidget(click.display, window);
    Widget gadget = widget && XmIsManager(widget) ? XmObjectAtPoint(widget, x, y) : nullptr;
    return gadget ? gadget : widget;
}

}  // namespace

HelpSystem::HelpSystem(Application& application) : application_(application) {
    application.addFilter(
        [this](XEvent& event) { return !pointing_ || filterWhilePointing(event); });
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
    setResource(child(mainWindow, "menuBar"), XmNmenuHelpWidget, child(mainWindow, "helpMenu"));
    for (const char* pane : {"helpPane", "tasksPane"}) {
        addCallback<&HelpSystem::showChosen>(child(mainWindow, pane), entryChosen, *this);
    }
}

const HelpLibrary& HelpSystem::library() {
    if (!library_) library_.emplace(helpDirectory());
    return *library_;
}

const HelpTopic* HelpSystem::ownTopic(Widget widget) {
    const std::string name = XtName(widget);
    for (Widget outer = XtParent(widget); outer; outer = XtParent(outer)) {
        if (const HelpTopic* topic = library().forWidget(XtName(outer) + ("." + name))) {
            return topic;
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
    if (name == "onContextItem") return startPointing();
    if (name == "onWindowItem") return showFor(mainWindow_);
    if (name == "onVersionItem") return showVersion();
    const HelpTopic* topic = library().find(menuTopics.at(name));
    if (!topic) throw Error("The help topic is missing; install PCA again.");
    show(*topic);
}

// XmTrackingEvent would do this in a loop of its own, in which a run's output stands still.
void HelpSystem::startPointing() {
    Display* display = XtDisplay(mainWindow_);
    const Cursor cursor = XCreateFontCursor(display, XC_question_arrow);
    pointing_ = XtGrabPointer(mainWindow_, True, ButtonPressMask | ButtonReleaseMask, GrabModeAsync,
                              GrabModeAsync, None, cursor, CurrentTime) == GrabSuccess;
    XFreeCursor(display, cursor);
}

bool HelpSystem::filterWhilePointing(const XEvent& event) {
    if (event.type == ButtonPress) return false;
    if (event.type != ButtonRelease && event.type != KeyPress) return true;
    pointing_ = false;
    XtUngrabPointer(mainWindow_, CurrentTime);
    // A key cancels, and so does going back to the Help menu.
    Widget clicked = event.type == ButtonRelease ? widgetUnder(event.xbutton) : nullptr;
    if (clicked != child(mainWindow_, "helpMenu")) guarded(mainWindow_, [&] { showFor(clicked); });
    return false;
}

void HelpSystem::showVersion() {
    if (!versionDialog_) {
        versionDialog_ = application_.fetch("versionDialog", application_.shell());
        XtUnmanageChild(child(versionDialog_, "Cancel"));
        setStringResource(versionDialog_, XmNmessageString,
                          "PCA " PACKAGE_VERSION "\nA performance and coverage analyzer for Linux");
    }
    XtManageChild(versionDialog_);
}

}  // namespace pca
