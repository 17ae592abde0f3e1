#include "collector/window/application_panel.h"

#include <unistd.h>

#include <filesystem>

#include "collector/window/pca_answers.h"
#include "common/base/error.h"
#include "common/motif/callback.h"

namespace pca {
namespace {

namespace fs = std::filesystem;

bool hasRuns(const std::string& path) {
    try {
        return !listRuns(path).empty();
    } catch (const Error&) {
        return false;
    }
}

}  // namespace

ApplicationPanel::ApplicationPanel(const Application& application, Widget window,
                                   ApplicationSettings& settings, std::function<void()> changed)
    : settings_(settings),
      changed_(std::move(changed)),
      program_(child(window, "program")),
      arguments_(child(window, "programArguments")),
      directory_(child(window, "directory")),
      environment_(child(window, "environment")),
      inputFile_(child(window, "inputFile")),
      datafile_(child(window, "datafile")),
      programDialog_(application, "programDialog", [this](auto& path) { takeProgram(path); }),
      directoryDialog_(application, "directoryDialog",
                       [this](auto& path) { directory_.set(path); }),
      inputFileDialog_(application, "inputFileDialog", [this](auto& path) { takeInputFile(path); }),
      newDatafileDialog_(application, "newDatafileDialog",
                         [this](auto& path) { takeNewDatafile(path); }),
      openDatafileDialog_(application, "openDatafileDialog",
                          [this](auto& path) { takeOldDatafile(path); }),
      appendDialog_(application, "appendDialog") {
    show();
    using Self = ApplicationPanel;
    addCallback<&Self::followProgram>(program_.widget(), valueChanged, *this);
    for (const TextField* field :
         {&program_, &arguments_, &directory_, &environment_, &inputFile_, &datafile_}) {
        addCallback<&Self::takeEdit>(field->widget(), valueChanged, *this);
    }
    onActivate<&Self::browseProgram>(window, {"browseProgram", "selectApplicationItem"}, *this);
    onActivate<&Self::browseDirectory>(window, {"browseDirectory"}, *this);
    onActivate<&Self::browseInputFile>(window, {"browseInputFile"}, *this);
    onActivate<&Self::browseNewDatafile>(window, {"newDatafileItem"}, *this);
    onActivate<&Self::browseOldDatafile>(window, {"browseDatafile", "openDatafileItem"}, *this);
}

void ApplicationPanel::show() {
    suggestedDatafile_ = defaultDatafile(settings_.program);
    if (settings_.datafile.empty()) settings_.datafile = suggestedDatafile_;
    showing_ = true;
    program_.set(settings_.program);
    arguments_.set(settings_.arguments);
    directory_.set(settings_.directory);
    environment_.set(settings_.environment);
    inputFile_.set(settings_.inputFile);
    datafile_.set(settings_.datafile);
    showing_ = false;
}

void ApplicationPanel::takeEdit() {
    if (showing_) return;
    settings_ = {program_.value(),     arguments_.value(), directory_.value(),
                 environment_.value(), inputFile_.value(), datafile_.value()};
    changed_();
}

// The datafile is named after the program until the user names it.
void ApplicationPanel::followProgram() {
    const std::string current = datafile_.value();
    if (showing_ || (!current.empty() && current != suggestedDatafile_)) return;
    suggestedDatafile_ = defaultDatafile(program_.value());
    datafile_.set(suggestedDatafile_);
}

void ApplicationPanel::browse(FileDialog& dialog, const TextField& field) {
    dialog.show((fs::path(directory_.value()) / field.value()).parent_path());
}

void ApplicationPanel::takeProgram(const std::string& path) {
    if (access(path.c_str(), X_OK) != 0) throwSystemError(path + " cannot be run");
    program_.set(path);
}

void ApplicationPanel::takeInputFile(const std::string& path) {
    if (access(path.c_str(), R_OK) != 0) throwSystemError(path + " cannot be read");
    inputFile_.set(path);
}

void ApplicationPanel::takeNewDatafile(std::string path) {
    if (!fs::path(path).has_extension() && !hasRuns(path)) path += ".pca";
    if (!fs::exists(path)) {
        const std::string directory = fs::path(path).parent_path();
        if (access(directory.c_str(), W_OK) != 0) throwSystemError(directory);
        return datafile_.set(path);
    }
    listRuns(path);  // refuses a file that is no datafile
    appendDialog_.ask(fs::path(path).filename().string() +
                          " exists already, and a datafile is never overwritten.\n"
                          "Append the next runs to it?",
                      [this, path] { takeOldDatafile(path); });
}

void ApplicationPanel::takeOldDatafile(const std::string& path) {
    if (access(path.c_str(), R_OK) != 0) throwSystemError(path);
    listRuns(path);  // refuses a file that is no datafile
    datafile_.set(path);
}

}  // namespace pca
