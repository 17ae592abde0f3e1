#include "common/settings/recent_datafiles.h"

#include <filesystem>

#include "common/base/descriptor.h"
#include "common/base/error.h"
#include "common/base/user_directory.h"
#include "common/settings/state_file.h"

namespace pca {
namespace {

constexpr std::size_t mostKept = 20;
constexpr const char* fileName = "/datafiles.xml";
constexpr const char* root = "datafiles";

StateEntries entriesOf(const std::string& list) {
    try {
        return readStateFile(list, root);
    } catch (const Error&) {
        return {};
    }
}

}  // namespace

std::vector<std::string> recentDatafiles() {
    std::vector<std::string> paths;
    const auto directory = stateDirectory();
    if (!directory) return paths;
    for (const auto& [name, path] : entriesOf(*directory + fileName)) {
        std::error_code gone;
        if (std::filesystem::is_regular_file(path, gone)) paths.push_back(path);
    }
    return paths;
}

void noteRecentDatafile(const std::string& path) {
    const auto directory = stateDirectory();
    if (!directory) return;
    const std::string list = *directory + fileName;
    try {
        const StateEntries::value_type latest{
            "datafile", std::filesystem::weakly_canonical(std::filesystem::absolute(path))};
        const Descriptor turn = lockDirectoryOf(list);
        StateEntries entries = entriesOf(list);
        std::erase(entries, latest);
        entries.insert(entries.begin(), latest);
        entries.resize(std::min(entries.size(), mostKept));
        writeStateFile(list, stateText(root, entries));
    } catch (const std::runtime_error&) {
        // A full disk, or a home that cannot be written.
    }
}

}  // namespace pca
