// Counting Range and Coverage Range, each with its two dialogs of Specific Elements.
#pragma once

#include <optional>

#include "collector/window/element_dialogs.h"

namespace pca {

class RangeDialog : public SettingsDialog {
public:
    RangeDialog(const Application& application, const std::string& name,
                const Measurement& measurement, CodeRange& range, std::function<void()> applied);

    void reloadAll();  // with the two of Specific Elements

private:
    using ElementsSlot = std::optional<SpecificElementsDialog>;

    void load() override;
    void store() override;
    void openTree() { open(tree_, list_, SpecificElementsDialog::View::tree); }
    void openList() { open(list_, tree_, SpecificElementsDialog::View::list); }
    void open(ElementsSlot& wanted, ElementsSlot& other, SpecificElementsDialog::View view);
    Widget toggleOf(const std::string& kind) const;

    const Application& application_;
    const Measurement& measurement_;
    CodeRange& range_;
    std::function<void()> applied_;
    ElementsSlot tree_;
    ElementsSlot list_;
};

}  // namespace pca
