// The fields that say what to run and where to keep the run, with their file dialogs.
#pragma once

#include <functional>

#include "collector/window/collect_call.h"
#include "common/motif/file_dialog.h"
#include "common/motif/widgets.h"

namespace pca {

class ApplicationPanel {
public:
    // Edits `settings`, and then calls `changed`.
    ApplicationPanel(const Application& application, Widget window, ApplicationSettings& settings,
                     std::function<void()> changed);
    ApplicationPanel(const ApplicationPanel&) = delete;
    ApplicationPanel& operator=(const ApplicationPanel&) = delete;

    void show();  // after the settings were changed from elsewhere

private:
    void takeEdit();
    void followProgram();
    void browse(FileDialog& dialog, const TextField& field);
    void browseProgram() { browse(programDialog_, program_); }
    void browseInputFile() { browse(inputFileDialog_, inputFile_); }
    void browseNewDatafile() { browse(newDatafileDialog_, datafile_); }
    void browseOldDatafile() { browse(openDatafileDialog_, datafile_); }
    void browseDirectory() { directoryDialog_.show(directory_.value()); }
    void takeProgram(const std::string& path);
    void takeInputFile(const std::string& path);
    void takeNewDatafile(std::string path);
    void takeOldDatafile(const std::string& path);

    ApplicationSettings& settings_;
    std::function<void()> changed_;
    TextField program_, arguments_, directory_, environment_, inputFile_, datafile_;
    FileDialog programDialog_, directoryDialog_, inputFileDialog_, newDatafileDialog_,
        openDatafileDialog_;
    QuestionDialog appendDialog_;
    std::string suggestedDatafile_;
    bool showing_ = false;  // Motif tells of our own changes to the fields too
};

}  // namespace pca
