#include "tests/window/driver.h"

#include <cppunit/Exception.h>

#include <algorithm>
#include <sstream>

#include "tests/support/paths.h"

namespace pca::test {
namespace {

ShownWidget parse(const std::string& line) {
    ShownWidget widget;
    std::istringstream fields(line);
    for (std::string* field : {&widget.path, &widget.kind, &widget.flags}) {
        std::getline(fields, *field, '\t');
    }
    (fields >> widget.x >> widget.y >> widget.width >> widget.height).ignore();
    std::getline(fields, widget.topic, '\t');
    std::getline(fields, widget.text);
    std::ranges::replace(widget.text, '\r', '\n');
    return widget;
}

Words withProgram(const std::string& program, Words arguments) {
    arguments.insert(arguments.begin(), buildPath(program));
    return arguments;
}

}  // namespace

Words split(const std::string& text, char separator) {
    Words parts;
    std::istringstream stream(text);
    for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
    return parts;
}

bool ShownWidget::isNamed(const std::string& name) const {
    const Words parts = split(name, '.');
    return path.ends_with('.' + parts.back()) &&
           (parts.size() == 1 || path.find('.' + parts.front() + '.') != std::string::npos);
}

Driver::Driver(const Desktop& desktop, const std::string& title)
    : desktop_(desktop), window_(desktop.awaitWindow(title)) {
    awaitFocus();
}

void Driver::awaitFocus() const {
    promptly("the window has the keyboard",
             [&] { return std::ranges::any_of(widgets(), &ShownWidget::hasFocus); });
}

std::vector<ShownWidget> Driver::widgets() const {
    std::vector<ShownWidget> all;
    for (const std::string& line : split(desktop_.inspect(window_), '\n')) {
        all.push_back(parse(line));
    }
    return all;
}

ShownWidget Driver::await(const std::string& name, const Condition& holds) const {
    ShownWidget found;
    std::string seen;
    try {
        promptly(name + " is as expected", [&] {
            seen.clear();
            return std::ranges::any_of(widgets(), [&](const ShownWidget& widget) {
                if (!widget.isViewable()) return false;
                const bool isWanted = widget.isNamed(name);
                if (isWanted || widget.isNamed("warningDialog.Message")) {
                    seen += widget.path + " (" + widget.flags + "): " + widget.text + '\n';
                }
                found = widget;
                return isWanted && (!holds || holds(widget));
            });
        });
    } catch (const CppUnit::Exception& failure) {
        throw CppUnit::Exception(CppUnit::Message(failure.what(), "last seen: " + seen));
    }
    return found;
}

ShownWidget Driver::awaitText(const std::string& name, const std::string& part) const {
    return await(name, [&](auto& widget) { return widget.text.find(part) != std::string::npos; });
}

bool Driver::shows(const std::string& name) const {
    return std::ranges::any_of(
        widgets(), [&](auto& widget) { return widget.isViewable() && widget.isNamed(name); });
}

void Driver::awaitGone(const std::string& name) const {
    promptly(name + " is gone", [&] { return !shows(name); });
}

std::vector<ShownWidget> Driver::rows(const std::string& list) const {
    std::vector<ShownWidget> found = widgets();
    std::erase_if(found, [&](auto& widget) { return !widget.isNamed(list + ".row"); });
    return found;
}

ShownWidget Driver::selectedRow(const std::string& list) const {
    return await(list + ".row", &ShownWidget::isChosen);
}

void Driver::click(const std::string& name) const {
    click(await(name, &ShownWidget::isSensitive));
}

void Driver::click(const ShownWidget& widget, const Words& how) const {
    Words words{"mousemove",
                std::to_string(widget.x + widget.width / 2),
                std::to_string(widget.y + widget.height / 2),
                "click",
                "--delay",
                "1"};
    words.insert(words.end(), how.begin(), how.end());
    desktop_.xdotool(words);
}

void Driver::pointAt(const std::string& name) const {
    const ShownWidget widget = await(name);
    desktop_.xdotool({"mousemove", std::to_string(widget.x + widget.width / 2),
                      std::to_string(widget.y + widget.height / 2)});
}

void Driver::fill(const std::string& field, const std::string& text) const {
    click(field);
    await(field, &ShownWidget::hasFocus);
    desktop_.xdotool({"key", "ctrl+a", "BackSpace", "type", "--delay", "2", "--", text});
    await(field, [&](const ShownWidget& widget) { return widget.text == text; });
}

void Driver::chooseItem(const std::string& menu, const std::string& item) const {
    click(menu);
    click(item);
    awaitGone(item);
}

// Motif takes a click that follows the menu's opening at once for part of that opening.
void Driver::chooseOption(const std::string& menu, const std::string& key) const {
    const std::string name = menu + '_' + key;
    click(menu + ".OptionButton");
    const ShownWidget entry = await(name, &ShownWidget::isSensitive);
    eventually(name + " is chosen", [&] {
        click(entry);
        // The first answer may come between the press and the release, and one click too many would
        // hit what lies under the menu.
        shows(name);
        return !shows(name);
    });
}

void Driver::dismiss(const std::string& dialog, const std::string& button) const {
    click(dialog + '.' + button);
    awaitGone(dialog);
    awaitFocus();
}

RunningWindow::RunningWindow(const Desktop& desktop, const std::string& program, Words arguments)
    : Process(desktop.command(withProgram(program, std::move(arguments)))),
      Driver(desktop, program == "pca-collector" ? "PCA Collector" : "PCA Analyzer") {}

}  // namespace pca::test
