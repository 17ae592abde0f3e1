#include "collector/window/application_panel.h"

#include <unistd.h>

#include <filesystem>

#include "collector/window/listed_runs.h"
#include "common/base/error.h"
#include "common/motif/callback.h"

namespace pca {

namespace fs = std::filesystem;

ApplicationPanel::ApplicationPanel(const Application& application, Widget window,
                                   const ApplicationSettings& initial,
                                   std::function<void()> changed)
    : application_(application),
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
                          [this](auto& path) { takeOldDatafile(path); }) {
    program_.set(initial.program);
    arguments_.set(initial.arguments);
    directory_.set(initial.directory);
    datafile_.set(initial.datafile);
    followProgram();

    using Self = ApplicationPanel;
    addCallback<&Self::followProgram>(program_.widget(), valueChanged, *this);
    for (const TextField* field :
         {&program_, &arguments_, &directory_, &environment_, &inputFile_, &datafile_}) {
        addCallback<&Self::announceChange>(field->widget(), valueChanged, *this);
    }
    onActivate<&Self::browseProgram>(window, {"browseProgram", "selectApplicationItem"}, *this);
    onActivate<&Self::browseDirectory>(window, {"browseDirectory"}, *this);
    onActivate<&Self::browseInputFile>(window, {"browseInputFile"}, *this);
    onActivate<&Self::browseNewDatafile>(window, {"newDatafileItem"}, *this);
    onActivate<&Self::browseOldDatafile>(window, {"browseDatafile", "openDatafileItem"}, *this);
}

ApplicationSettings ApplicationPanel::settings() const {
    return {program_.value(),     arguments_.value(), directory_.value(),
            environment_.value(), inputFile_.value(), datafile_.value()};
}

// The datafile is named after the program until the user names it.
void ApplicationPanel::followProgram() {
    const std::string current = datafile_.value();
    if (!current.empty() && current != suggestedDatafile_) return;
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
    if (!fs::path(path).has_extension() && !fs::exists(path)) path += ".pca";
    if (!fs::exists(path)) return datafile_.set(path);
    if (!appendDialog_) {
        appendDialog_ = application_.fetch("appendDialog", application_.shell());
        addCallback<&ApplicationPanel::takeOfferedDatafile>(appendDialog_, accepted, *this);
    }
    offeredDatafile_ = path;
    setStringResource(appendDialog_, XmNmessageString,
                      fs::path(path).filename().string() +
                          " exists already, and a datafile is never overwritten.\n"
                          "Append the next runs to it?");
    XtManageChild(appendDialog_);
}

void ApplicationPanel::takeOldDatafile(const std::string& path) {
    listRuns(path);  // refuses a file that is no datafile
    datafile_.set(path);
}

}  // namespace pca
