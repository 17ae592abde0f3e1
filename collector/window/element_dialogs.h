// The dialogs that choose program elements: the two of Specific Elements, and Events.
#pragma once

#include <optional>

#include "collector/window/element_candidates.h"
#include "collector/window/pick_dialog.h"
#include "common/motif/option_menu.h"

namespace pca {

class ElementDialog : public PickDialog {
protected:
    enum class View { tree, list };

    ElementDialog(const Application& application, const Kind& kind, View view,
                  const Measurement& measurement, std::function<void()> applied);

    // Throws Error if it is known to name nothing.
    std::string checked(const std::string& element) override;

private:
    ModuleTree tree_;
    RoutineList list_;
    std::optional<OptionMenu> order_;
};

class SpecificElementsDialog : public ElementDialog {
public:
    using ElementDialog::View;

    // Applying it also puts the elements in force; if there are none, all lines.
    SpecificElementsDialog(const Application& application, View view,
                           const Measurement& measurement, CodeRange& range,
                           std::function<void()> applied);

private:
    const std::vector<std::string>& stored() const override { return range_.elements; }
    void keep(const std::vector<std::string>& chosen) override;

    CodeRange& range_;
};

class EventsDialog : public ElementDialog {
public:
    EventsDialog(const Application& application, Measurement& measurement,
                 std::function<void()> applied);

private:
    const std::vector<std::string>& stored() const override { return events_; }
    void keep(const std::vector<std::string>& chosen) override { events_ = chosen; }
    std::string checked(const std::string& element) override;

    std::vector<std::string>& events_;
    TextField name_;
};

}  // namespace pca
