#include "analyzer/window/start_rows.h"

#include <fmt/chrono.h>
#include <sys/stat.h>

#include <filesystem>

#include "common/settings/recent_datafiles.h"

namespace pca {
namespace {

std::string dateOf(const std::string& path) {
    struct stat status {};
    if (stat(path.c_str(), &status) != 0) return "";
    return fmt::format("{:%F %R}", fmt::localtime(status.st_mtime));
}

}  // namespace

StartRows::StartRows(const Actions& actions) {
    for (const std::filesystem::path path : recentDatafiles()) {
        offers_.push_back({{{path.filename()},
                            {dateOf(path), Ink::faintText},
                            {path.parent_path(), Ink::faintText}},
                           [open = actions.open, path] { open(path); }});
    }
    offers_.push_back({{{.text = "Open a datafile...", .bold = true}, {}, {}}, actions.browse});
    offers_.push_back({{{.text = "Measure a program with the Collector...", .bold = true}, {}, {}},
                       actions.collect});
}

std::vector<ColumnFormat> StartRows::columns() const {
    const bool hasRecent = offers_.size() > 2;
    return {{.title = hasRecent ? "Recent datafile" : "To begin", .stretch = 2},
            {.title = hasRecent ? "Changed" : ""},
            {.title = hasRecent ? "Directory" : "", .stretch = 2}};
}

void StartRows::rowActivated(std::size_t row) {
    // Opening a datafile is the end of these rows.
    const std::function<void()> action = offers_.at(row).action;
    action();
}

}  // namespace pca
