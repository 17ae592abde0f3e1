// An option menu whose entries come from a table, or from the data.
#pragma once

#include <Xm/Xm.h>

#include <functional>
#include <string>
#include <vector>

namespace pca {

struct MenuChoice {
    std::string key;
    std::string label;
    bool enabled = true;

    bool operator==(const MenuChoice&) const = default;
};

// From a table of the catalog, whose rows have a name and a title.
std::vector<MenuChoice> choicesFrom(const auto& table) {
    std::vector<MenuChoice> choices;
    for (const auto& row : table)
        choices.push_back({std::string(row.name), std::string(row.title)});
    return choices;
}

class OptionMenu {
public:
    using Listener = std::function<void(const std::string& key)>;

    // An entry's widget is named MENU_KEY. `chosen` hears only of the user's choices.
    explicit OptionMenu(Widget menu, Listener chosen = {});
    OptionMenu(const OptionMenu&) = delete;
    OptionMenu& operator=(const OptionMenu&) = delete;

    // Also greyed out while none of the choices is enabled.
    void show(const std::vector<MenuChoice>& choices, const std::string& current,
              bool sensitive = true);
    std::string current() const;

private:
    void rebuild();
    void choose(const XmRowColumnCallbackStruct& entry);
    std::string keyOf(Widget button) const;

    Widget menu_;
    Widget pane_;
    Listener chosen_;
    std::vector<MenuChoice> choices_;
    std::vector<Widget> buttons_;
};

}  // namespace pca
