#include "collector/window/option_dialogs.h"

namespace pca {

CollectionNameDialog::CollectionNameDialog(const Application& application, RunOptions& options,
                                           std::function<void()> applied)
    : SettingsDialog(application, "collectionNameDialog", std::move(applied)),
      options_(options),
      name_(child(dialog(), "runName")),
      comment_(child(dialog(), "runComment")) {
    setResource(dialog(), XmNinitialFocus, child(dialog(), "collectionNameRows"));
}

void CollectionNameDialog::load() {
    name_.set(options_.name);
    comment_.set(options_.comment);
}

void CollectionNameDialog::store() {
    options_.name = name_.value();
    options_.comment = comment_.value();
}

IntervalDialog::IntervalDialog(const Application& application, RunOptions& options,
                               std::function<void()> applied)
    : SettingsDialog(application, "intervalDialog", std::move(applied)),
      options_(options),
      elapsed_(child(dialog(), "elapsedInterval")),
      cpu_(child(dialog(), "cpuInterval")) {}

void IntervalDialog::load() {
    std::vector<MenuChoice> choices;
    for (const int milliseconds : {10, 20, 50, 100, 500, 1000}) {
        choices.push_back({std::to_string(milliseconds), std::to_string(milliseconds) + " ms"});
    }
    elapsed_.show(choices, std::to_string(options_.elapsedInterval));
    cpu_.show(choices, std::to_string(options_.cpuInterval));
}

void IntervalDialog::store() {
    options_.elapsedInterval = std::stoi(elapsed_.current());
    options_.cpuInterval = std::stoi(cpu_.current());
}

}  // namespace pca
