#include "analyzer/window/context_menu.h"

#include <Xm/PushB.h>
#include <Xm/RowColumn.h>
#include <Xm/Separator.h>

#include "common/motif/callback.h"

namespace pca {

ContextMenu::ContextMenu(Widget window, Widget area, WidgetNames items)
    : menuBar_(child(window, "menuBar")),
      menu_(XmCreatePopupMenu(area, std::string("contextMenu").data(), nullptr, 0)) {
    for (const char* name : items) {
        if (name == nullptr) {
            XtVaCreateManagedWidget("menuSeparator", xmSeparatorWidgetClass, menu_, nullptr);
            continue;
        }
        const std::string label = stringResource(child(menuBar_, name), XmNlabelString);
        XtVaCreateManagedWidget(name, xmPushButtonWidgetClass, menu_, XmNlabelString,
                                compound(label).get(), nullptr);
    }
    addCallback<&ContextMenu::choose>(menu_, entryChosen, *this);
    addEventHandler<&ContextMenu::post>(area, ButtonPressMask, *this);
}

void ContextMenu::post(const XEvent& event) {
    XButtonEvent click = event.xbutton;
    if (click.button != Button3) return;
    for (Widget entry : childrenOf(menu_)) {
        if (XmIsPushButton(entry)) {
            XtSetSensitive(entry, XtIsSensitive(child(menuBar_, XtName(entry))));
        }
    }
    XmMenuPosition(menu_, &click);
    XtManageChild(menu_);
}

void ContextMenu::choose(const XmRowColumnCallbackStruct& entry) {
    XmRowColumnCallbackStruct original = entry;
    original.widget = child(menuBar_, XtName(entry.widget));
    // Some items are bound through their pane.
    XtCallCallbacks(XtParent(original.widget), XmNentryCallback, &original);
    XtCallCallbacks(original.widget, XmNactivateCallback, entry.callbackstruct);
}

}  // namespace pca
