// Binds Xt callbacks and events to member functions. Nothing may unwind through Xt's C frames, so
// whatever one throws becomes a warning dialog.
#pragma once

#include <Xm/Xm.h>

#include <type_traits>

#include "common/motif/warning.h"
#include "common/motif/widgets.h"

namespace pca {

// Pairs a callback list with the struct Motif passes to it.
template <class Data>
struct CallbackList {
    const char* resource;
};
inline const CallbackList<XmAnyCallbackStruct> activated{XmNactivateCallback};
inline const CallbackList<XmAnyCallbackStruct> valueChanged{XmNvalueChangedCallback};
inline const CallbackList<XmAnyCallbackStruct> accepted{XmNokCallback};
inline const CallbackList<XmAnyCallbackStruct> cancelled{XmNcancelCallback};
inline const CallbackList<XmAnyCallbackStruct> dragged{XmNdragCallback};
inline const CallbackList<XmAnyCallbackStruct> exposed{XmNexposeCallback};
inline const CallbackList<XmAnyCallbackStruct> resized{XmNresizeCallback};
inline const CallbackList<XmRowColumnCallbackStruct> entryChosen{XmNentryCallback};
inline const CallbackList<XmListCallbackStruct> itemChosen{XmNdefaultActionCallback};
inline const CallbackList<XmListCallbackStruct> itemBrowsed{XmNbrowseSelectionCallback};

template <class Work>
void guarded(Widget near, const Work& work) noexcept {
    try {
        work();
    } catch (const std::exception& failure) {
        showWarning(near, failure.what());
    }
}

// `owner` must outlive `widget`. The method may take the list's struct, or nothing.
template <auto Method, class Data, class Owner>
void addCallback(Widget widget, CallbackList<Data> list, Owner& owner) {
    const XtCallbackProc call = [](Widget source, XtPointer self, XtPointer data) {
        guarded(source, [&] {
            if constexpr (std::is_invocable_v<decltype(Method), Owner&>) {
                (static_cast<Owner*>(self)->*Method)();
            } else {
                (static_cast<Owner*>(self)->*Method)(*static_cast<const Data*>(data));
            }
        });
    };
    XtAddCallback(widget, list.resource, call, &owner);
}

// For an action that has several controls, such as a button and a menu item.
template <auto Method, class Owner>
void onActivate(Widget root, WidgetNames names, Owner& owner) {
    for (const char* name : names) addCallback<Method>(child(root, name), activated, owner);
}

template <auto Method, class Owner>
void addEventHandler(Widget widget, EventMask events, Owner& owner) {
    const XtEventHandler call = [](Widget source, XtPointer self, XEvent* event, Boolean*) {
        guarded(source, [&] { (static_cast<Owner*>(self)->*Method)(*event); });
    };
    XtAddEventHandler(widget, events, False, call, &owner);
}

}  // namespace pca
