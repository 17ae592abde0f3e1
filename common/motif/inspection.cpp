#include "common/motif/inspection.h"

#include <X11/IntrinsicP.h>
#include <X11/Xatom.h>
#include <Xm/Label.h>
#include <Xm/LabelG.h>
#include <Xm/List.h>
#include <Xm/Text.h>
#include <Xm/TextF.h>
#include <Xm/ToggleB.h>

#include <algorithm>

#include "common/motif/callback.h"
#include "common/motif/row_view.h"
#include "common/motif/widgets.h"

namespace pca {
namespace {

std::string shownText(Widget widget) {
    if (XmIsLabel(widget) || XmIsLabelGadget(widget)) return stringResource(widget, XmNlabelString);
    if (XmIsText(widget) || XmIsTextField(widget)) return textOf(widget);
    if (XtIsWMShell(widget)) return resource<String>(widget, XmNtitle);
    return "";
}

std::vector<RowView::ShownRow> shownRows(Widget widget) {
    if (const RowView* view = RowView::of(widget)) return view->shownRows();
    std::vector<RowView::ShownRow> rows;
    if (!XmIsList(widget)) return rows;
    auto* const items = resource<XmStringTable>(widget, XmNitems);
    for (int index = 0; index < resource<int>(widget, XmNitemCount); ++index) {
        Position x = 0, y = 0;
        Dimension width = 0, height = 0;
        if (XmListPosToBounds(widget, index + 1, &x, &y, &width, &height)) {
            rows.push_back({{x, y, width, height},
                            plain(items[index]),
                            XmListPosSelected(widget, index + 1) != 0});
        }
    }
    return rows;
}

// Motif goes on naming a widget when the server has given the keyboard to another window.
bool hasKeyboard(Widget widget) {
    if (XmGetFocusWidget(widget) != widget) return false;
    Display* display = XtDisplayOfObject(widget);
    Window window = None;
    int ignored = 0;
    XGetInputFocus(display, &window, &ignored);
    Widget holder = XtWindowToWidget(display, window);
    return holder && windowOf(holder) == windowOf(widget);
}

bool cutsOffLabel(Widget widget) {
    if (!XmIsLabel(widget) && !XmIsLabelGadget(widget)) return false;
    if (resource<unsigned char>(widget, XmNlabelType) != XmSTRING) return false;
    const CompoundString label(resource<XmString>(widget, XmNlabelString));
    return XmStringWidth(resource<XmRenderTable>(widget, XmNrenderTable), label.get()) +
               resource<Dimension>(widget, XmNmarginLeft) >
           widget->core.width;
}

Box placeOnScreen(Widget widget) {
    Box box{0, 0, widget->core.width, widget->core.height};
    const bool isGadget = !XtIsWidget(widget);
    Window ignored = None;
    XTranslateCoordinates(XtDisplayOfObject(widget), XtWindowOfObject(widget),
                          RootWindowOfScreen(XtScreenOfObject(widget)),
                          isGadget ? widget->core.x : 0, isGadget ? widget->core.y : 0, &box.x,
                          &box.y, &ignored);
    return box;
}

std::string line(const std::string& path, const std::string& kind, const std::string& flags,
                 Box box, const std::string& topic, std::string text) {
    std::string fields = path + '\t' + kind + '\t' + flags + '\t';
    for (const int number : {box.x, box.y, box.width, box.height}) {
        fields += std::to_string(number) + '\t';
    }
    std::ranges::replace(text, '\n', '\r');
    return fields + topic + '\t' + text + '\n';
}

}  // namespace

Inspection::Inspection(Widget shell, HelpSystem& help)
    : shell_(shell), help_(help), request_(XInternAtom(XtDisplay(shell), "_PCA_INSPECT", False)) {
    addEventHandler<&Inspection::answer>(shell, PropertyChangeMask, *this);
}

void Inspection::answer(const XEvent& event) {
    if (event.xproperty.atom != request_ || event.xproperty.state != PropertyNewValue) return;
    std::string lines;
    describe(shell_, XtName(shell_), true, lines);
    Display* display = XtDisplay(shell_);
    XChangeProperty(display, XtWindow(shell_), XInternAtom(display, "_PCA_WIDGETS", False),
                    XA_STRING, 8, PropModeReplace,
                    reinterpret_cast<const unsigned char*>(lines.data()),
                    static_cast<int>(lines.size()));
    XDeleteProperty(display, XtWindow(shell_), request_);
}

void Inspection::describe(Widget widget, const std::string& path, bool isParentViewable,
                          std::string& lines) {
    if (!XtIsRectObj(widget)) return;
    const bool viewable = (isParentViewable || XtIsShell(widget)) && isViewable(widget);
    const Box box = viewable ? placeOnScreen(widget) : Box{};
    std::string flags = viewable ? "v" : "";
    if (XtIsSensitive(widget)) flags += 's';
    if (XmIsToggleButton(widget) && XmToggleButtonGetState(widget)) flags += 'c';
    if (viewable && hasKeyboard(widget)) flags += 'f';
    if (viewable && cutsOffLabel(widget)) flags += 'x';
    const HelpTopic* topic = help_.ownTopic(widget);
    lines += line(path, XtClass(widget)->core_class.class_name, flags, box, topic ? topic->id : "",
                  shownText(widget));
    for (RowView::ShownRow& row : viewable ? shownRows(widget) : decltype(shownRows(widget)){}) {
        row.box.x += box.x;
        row.box.y += box.y;
        lines += line(path + ".row", "Row", row.selected ? "vsc" : "vs", row.box, "", row.text);
    }
    for (Widget inner : childrenOf(widget))
        describe(inner, path + '.' + XtName(inner), viewable, lines);
}

}  // namespace pca
