// Processes that outlive the window: each leads a session, has no parent to wait for it, and does
// not hold the connection to the display.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace pca {

// The process ends when `work` returns. Of the descriptors above 2 it has only `kept`.
void detach(const std::function<void()>& work, std::vector<int> kept = {});

// Returns only on failure.
void execute(std::vector<std::string> words);

// The other window, on the same display, and in that directory if there is one.
void openSiblingWindow(const std::string& program, const std::string& display,
                       const std::vector<std::string>& arguments,
                       const std::string& directory = "");

}  // namespace pca
