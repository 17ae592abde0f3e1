// Tells whether files have changed since a moment. It asks and is not told, since inotify knows
// nothing of writers on other machines.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace pca {

class FileWatch {
public:
    FileWatch() = default;
    explicit FileWatch(std::vector<std::string> paths);  // they need not exist

    bool seesChange() const { return FileWatch(paths_).stamps_ != stamps_; }

private:
    std::vector<std::string> paths_;
    std::vector<std::array<std::int64_t, 4>> stamps_;
};

}  // namespace pca
