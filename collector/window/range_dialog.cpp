#include "collector/window/range_dialog.h"

#include <Xm/ToggleB.h>

#include <array>

#include "common/base/counted.h"
#include "common/base/error.h"
#include "common/motif/callback.h"

namespace pca {
namespace {

constexpr std::array kinds{CodeRange::allRoutines, CodeRange::allLines,
                           CodeRange::specificElements};

}  // namespace

RangeDialog::RangeDialog(const Application& application, const std::string& name,
                         const Measurement& measurement, CodeRange& range,
                         std::function<void()> applied)
    : SettingsDialog(application, name, applied),
      application_(application),
      measurement_(measurement),
      range_(range),
      applied_(std::move(applied)) {
    onActivate<&RangeDialog::openTree>(dialog(), {"byModule"}, *this);
    onActivate<&RangeDialog::openList>(dialog(), {"byRoutine"}, *this);
    focusFirstOn(child(dialog(), "rangeKinds"));
}

Widget RangeDialog::toggleOf(const std::string& kind) const {
    return child(dialog(), "range_" + kind);
}

void RangeDialog::reloadAll() {
    reload();
    if (tree_) tree_->reload();
    if (list_) list_->reload();
}

void RangeDialog::load() {
    for (const char* kind : kinds)
        XmToggleButtonSetState(toggleOf(kind), range_.kind == kind, False);
    const std::size_t count = range_.elements.size();
    setLabel(child(dialog(), "elementCount"),
             count == 0 ? "None chosen" : counted(count, "element") + " chosen");
}

void RangeDialog::store() {
    if (XmToggleButtonGetState(toggleOf(CodeRange::specificElements)) && range_.elements.empty()) {
        throw Error("No element is chosen yet. Choose some with By Module or By Routine.");
    }
    for (const char* kind : kinds) {
        if (XmToggleButtonGetState(toggleOf(kind))) range_.kind = kind;
    }
}

void RangeDialog::open(ElementsSlot& wanted, ElementsSlot& other,
                       SpecificElementsDialog::View view) {
    if (!wanted) {
        wanted.emplace(application_, view, measurement_, range_, [this] {
            reload();
            applied_();
        });
    }
    other ? wanted->takeOverFrom(*other) : wanted->show();
}

}  // namespace pca
