// The latest of the program's output.
#pragma once

#include <Xm/Xm.h>

#include "collector/window/transcript.h"

namespace pca {

class OutputPane {
public:
    explicit OutputPane(Widget text) : text_(text) {}

    void clear();
    void add(const std::string& bytes);

    // The lines that `pca` itself wrote, without their prefix.
    std::string messagesOfPca() const;

private:
    bool showsEnd() const;

    Widget text_;
    Transcript transcript_;
    XmTextPosition openLineStart_ = 0;
};

}  // namespace pca
