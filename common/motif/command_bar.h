// Shows the `pca` line that does what the window does, and copies it.
#pragma once

#include <string>

#include "common/motif/widgets.h"

namespace pca {

class CommandBar {
public:
    explicit CommandBar(Widget window);
    CommandBar(const CommandBar&) = delete;
    CommandBar& operator=(const CommandBar&) = delete;

    void show(const std::string& line);

private:
    void copy();

    TextField field_;
    Widget copy_;
};

}  // namespace pca
