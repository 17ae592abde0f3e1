// Fields and pairs of radio buttons that change their settings as the user works them.
#pragma once

#include "collector/window/setup/setup_context.h"
#include "common/motif/widgets.h"

namespace pca {

class BoundFields {
public:
    explicit BoundFields(const SetupContext& context) : context_(context) {}
    BoundFields(const BoundFields&) = delete;
    BoundFields& operator=(const BoundFields&) = delete;

    // `changing` is called with the new text, while the setting still has the old.
    void bind(const char* field, std::string& setting,
              std::function<void(const std::string&)> changing = {});
    void bind(const char* ifFalse, const char* ifTrue, bool& setting);

    void show();

private:
    struct Text {
        TextField field;
        std::string* setting;
        std::function<void(const std::string&)> changing;
    };
    struct Choice {
        Widget ifFalse;
        Widget ifTrue;
        bool* setting;
    };

    void takeEdit();

    const SetupContext& context_;
    std::vector<Text> texts_;
    std::vector<Choice> choices_;
    bool showing_ = false;  // Motif tells of our own changes to the fields too
};

// A few lines of explanation, in a text widget that wraps them.
void setNote(Widget window, const char* name, const std::string& text);

// One of the messages of `pca`, with a capital and a full stop.
std::string asSentence(std::string message);

}  // namespace pca
