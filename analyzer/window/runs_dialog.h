// Lists the runs of the open datafiles, to show several together, to compare with several, and to
// rename and remove them.
#pragma once

#include "analyzer/window/exploration.h"
#include "analyzer/window/pick_list.h"
#include "common/motif/question_dialog.h"
#include "common/motif/settings_dialog.h"
#include "common/motif/widgets.h"

namespace pca {

class RunsDialog : public SettingsDialog {
public:
    RunsDialog(const Application& application, Exploration& exploration);

private:
    void load() override;
    void store() override;
    void list(const std::vector<std::string>& picked);
    std::vector<const Run*> pickedRuns() const;
    std::vector<std::string> pickedReferences() const;
    void showButtons();
    void compare();
    void rename();
    void askToRemove();
    void remove(const Model& model, const std::vector<const Run*>& runs);

    Exploration& exploration_;
    PickList list_;
    TextField name_;
    QuestionDialog removeDialog_;
    std::shared_ptr<const Opened> listed_;  // whose runs are in the list, newest first
};

// Throws Error unless the runs are of one datafile.
SideOperand sideOf(const Model& model, const std::vector<const Run*>& runs);

}  // namespace pca
