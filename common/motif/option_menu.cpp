#include "common/motif/option_menu.h"

#include <Xm/PushB.h>
#include <Xm/RowColumn.h>

#include <algorithm>
#include <utility>

#include "common/motif/callback.h"
#include "common/motif/widgets.h"

namespace pca {

OptionMenu::OptionMenu(Widget menu, Listener chosen)
    : menu_(menu), pane_(resource<Widget>(menu, XmNsubMenuId)), chosen_(std::move(chosen)) {
    addCallback<&OptionMenu::choose>(pane_, entryChosen, *this);
}

void OptionMenu::show(const std::vector<MenuChoice>& choices, const std::string& current,
                      bool sensitive) {
    if (choices != choices_ || buttons_.empty()) {
        choices_ = choices;
        rebuild();
    }
    const auto found = std::ranges::find(choices_, current, &MenuChoice::key);
    setResource(menu_, XmNmenuHistory,
                buttons_[found == choices_.end() ? 0 : found - choices_.begin()]);
    XtSetSensitive(menu_, sensitive && std::ranges::any_of(choices_, &MenuChoice::enabled));
}

std::string OptionMenu::current() const {
    return keyOf(resource<Widget>(menu_, XmNmenuHistory));
}

void OptionMenu::rebuild() {
    constexpr int rowsInColumn = 24;
    const std::vector<Widget> old = std::exchange(buttons_, {});
    // Motif draws an option menu with no entry as a stub.
    for (const MenuChoice& choice :
         choices_.empty() ? std::vector<MenuChoice>{{"", "None"}} : choices_) {
        buttons_.push_back(XtVaCreateWidget(
            (XtName(menu_) + ("_" + choice.key)).c_str(), xmPushButtonWidgetClass, pane_,
            XmNlabelString, compound(choice.label).get(), XmNsensitive, choice.enabled, nullptr));
    }
    XtManageChildren(buttons_.data(), buttons_.size());
    setResource(menu_, XmNmenuHistory, buttons_.front());
    for (Widget button : old) {
        XtUnmanageChild(button);
        XtDestroyWidget(button);
    }
    XtVaSetValues(pane_, XmNpacking, XmPACK_COLUMN, XmNnumColumns,
                  (buttons_.size() + rowsInColumn - 1) / rowsInColumn, nullptr);
}

void OptionMenu::choose(const XmRowColumnCallbackStruct& entry) {
    if (chosen_) chosen_(keyOf(entry.widget));
}

std::string OptionMenu::keyOf(Widget button) const {
    const std::size_t index = std::ranges::find(buttons_, button) - buttons_.begin();
    return index < choices_.size() ? choices_[index].key : "";
}

}  // namespace pca
