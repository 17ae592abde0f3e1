#include "analyzer/window/file_menu.h"

#include <Xm/PushB.h>
#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "common/base/counted.h"
#include "common/base/error.h"
#include "common/catalog/imported_questions.h"
#include "common/motif/callback.h"
#include "common/motif/detached_process.h"
#include "common/parts/parts.h"
#include "common/settings/recent_datafiles.h"

namespace pca {
namespace {

namespace fs = std::filesystem;

bool isSameFile(const std::string& one, const std::string& other) {
    std::error_code absent;
    return fs::equivalent(one, other, absent);
}

}  // namespace

FileMenu::FileMenu(const Application& application, Widget window, Exploration& exploration)
    : window_(window),
      exploration_(exploration),
      openDialog_(application, "openDialog", startActions().open),
      addDialog_(application, "addDialog", [this](auto& path) { openAlso(path); }),
      mergeDialog_(application, "mergeDialog", [this](auto& path) { mergeInto(path); }),
      importDialogs_(application, window, exploration) {
    onActivate<&FileMenu::browse>(window, {"openItem"}, *this);
    onActivate<&FileMenu::browseAnother>(window, {"addItem"}, *this);
    onActivate<&FileMenu::browseMerge>(window, {"mergeItem"}, *this);
    onActivate<&FileMenu::openCollector>(window, {"collectorItem", "collectLacking"}, *this);
    onActivate<&Exploration::reload>(window, {"reloadItem"}, exploration);
    addCallback<&FileMenu::openRecent>(child(window, "recentPane"), entryChosen, *this);
    exploration.listenToRequest([this] { showItems(); });
    listRecent();
}

StartRows::Actions FileMenu::startActions() {
    return {[this](const std::string& path) { exploration_.open({nearPath(path)}); },
            [this] { browse(); }, [this] { openCollector(); }};
}

void FileMenu::showItems() {
    setSensitive(window_, {"addItem", "reloadItem", "mergeItem"}, exploration_.model() != nullptr);
    setShown(child(window_, "collectLacking"),
             exploration_.answer().lacksData && isCollected(*exploration_.step().question));
    if (noted_ == exploration_.step().paths) return;
    noted_ = exploration_.step().paths;
    for (const std::string& path : noted_) noteRecentDatafile(path);
    listRecent();
}

std::string FileMenu::directory() const {
    const std::vector<std::string>& paths = exploration_.step().paths;
    return paths.empty() ? "" : fs::path(paths.front()).parent_path();
}

void FileMenu::listRecent() {
    recent_ = recentDatafiles();
    Widget pane = child(window_, "recentPane");
    std::vector<Widget> entries = childrenOf(pane);
    while (entries.size() < recent_.size()) {
        const std::string name = "recent_" + std::to_string(entries.size() + 1);
        entries.push_back(XtVaCreateWidget(name.c_str(), xmPushButtonWidgetClass, pane, nullptr));
    }
    for (std::size_t i = 0; i < entries.size(); ++i) {
        if (i < recent_.size()) setLabel(entries[i], nearPath(recent_[i]));
        setShown(entries[i], i < recent_.size());
    }
    setSensitive(window_, {"recentMenu"}, !recent_.empty());
}

void FileMenu::openRecent(const XmRowColumnCallbackStruct& entry) {
    const std::vector<Widget> entries = childrenOf(XtParent(entry.widget));
    startActions().open(recent_.at(std::ranges::find(entries, entry.widget) - entries.begin()));
}

void FileMenu::browse() {
    openDialog_.show(directory());
}

void FileMenu::browseAnother() {
    addDialog_.show(directory());
}

void FileMenu::browseMerge() {
    mergeDialog_.show(directory(), "merged.pca");
}

void FileMenu::openAlso(const std::string& path) {
    std::vector<std::string> paths = exploration_.step().paths;
    if (std::ranges::any_of(paths, [&](auto& open) { return isSameFile(open, path); })) {
        throw Error(path + " is open already.");
    }
    paths.push_back(nearPath(path));
    exploration_.open(paths, exploration_.step().question);
}

void FileMenu::mergeInto(const std::string& path) {
    std::vector<std::string> inputs = exploration_.step().paths;
    std::erase_if(inputs, [&](const std::string& input) { return isSameFile(input, path); });
    if (inputs.empty()) {
        throw Error("This is the datafile that is open. Choose another to merge it into.");
    }
    const std::string output = nearPath(path);
    exploration_.perform("Merging into " + output, [this, inputs, output] {
        return [this, output, result = mergeWithParts(inputs, output)] {
            exploration_.open({output}, exploration_.step().question);
            std::string text =
                fmt::format("Added {} to {}", counted(result.runsAdded, "run"), output);
            exploration_.tellOnceShown(text);
            if (result.warnings.empty() && result.unreadable.empty()) return;
            for (const std::string& warning : result.warnings) text += "\n" + warning;
            for (const std::string& failure : result.unreadable) text += "\nNot merged: " + failure;
            showWarning(window_, text);
        };
    });
}

void FileMenu::openCollector() {
    std::vector<std::string> arguments;
    std::string place;
    if (const Model* model = exploration_.model()) {
        arguments = {"-o", fs::absolute(model->paths().front())};
        if (const Question& question = *exploration_.step().question; isCollected(question))
            arguments.insert(arguments.end(), {"--question", std::string(question.name)});
        if (const Run* run = runToRepeat(*model)) {
            place = run->start.directory;
            arguments.emplace_back("--");
            arguments.insert(arguments.end(), run->start.command.begin(), run->start.command.end());
        }
    }
    openSiblingWindow("pca-collector", DisplayString(XtDisplay(window_)), arguments, place);
}

}  // namespace pca
