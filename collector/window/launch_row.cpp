#include "collector/window/launch_row.h"

#include <algorithm>

#include "collector/jobs/resources.h"
#include "collector/window/shell_words.h"
#include "common/base/error.h"
#include "common/motif/callback.h"

namespace pca {
namespace {

bool collectsMpi(const Measurement& measurement) {
    return std::ranges::any_of(queriesOf(measurement.asked), &Query::isOfMpi);
}

}  // namespace

CollectCall startCall(const Measurement& measurement) {
    CollectCall call = collectCall(measurement);
    if (!collectsMpi(measurement)) return call;
    const SetupSettings& setup = measurement.options.setup;
    Resources resources{.ranks = setup.ranks};
    if (!setup.ranks.empty()) withContext("Ranks", [&] { checkedCount(setup.ranks); });
    if (!setup.launcher.empty()) resources.launcher = setup.launcher;
    const std::vector<std::string> launcher = withContext(
        "Launcher", [&] { return shellWords(launcherOf(resources, false), call.directory); });
    const auto programWords =
        1 + std::ssize(shellWords(measurement.application.arguments, call.directory));
    call.arguments.insert(call.arguments.end() - programWords, launcher.begin(), launcher.end());
    return call;
}

LaunchRow::LaunchRow(Widget window, Measurement& measurement, std::function<void()> changed)
    : measurement_(measurement),
      changed_(std::move(changed)),
      row_(child(window, "launchRow")),
      ranks_(child(row_, "rankCount")),
      launcher_(child(row_, "launchCommand")) {
    for (const TextField* field : {&ranks_, &launcher_})
        addCallback<&LaunchRow::takeEdit>(field->widget(), valueChanged, *this);
}

void LaunchRow::show() {
    const SetupSettings& setup = measurement_.options.setup;
    showing_ = true;
    if (ranks_.value() != setup.ranks) ranks_.set(setup.ranks);
    if (launcher_.value() != setup.launcher) launcher_.set(setup.launcher);
    showing_ = false;
    setShown(row_, collectsMpi(measurement_));
}

void LaunchRow::takeEdit() {
    if (showing_) return;
    measurement_.options.setup.ranks = ranks_.value();
    measurement_.options.setup.launcher = launcher_.value();
    changed_();
}

}  // namespace pca
