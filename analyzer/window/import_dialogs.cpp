#include "analyzer/window/import_dialogs.h"

#include <filesystem>

#include "analyzer/import/import.h"
#include "common/base/error.h"
#include "common/motif/callback.h"

namespace pca {

namespace fs = std::filesystem;

ImportDialogs::ImportDialogs(const Application& application, Widget window,
                             Exploration& exploration)
    : exploration_(exploration),
      sourceDialog_(application, "importDialog", [this](auto& path) { chooseSource(path); }),
      outputDialog_(application, "importIntoDialog", [this](auto& path) { importInto(path); }) {
    onActivate<&ImportDialogs::browse>(window, {"importItem"}, *this);
}

void ImportDialogs::browse() {
    sourceDialog_.show(fs::path(source_).parent_path());
}

void ImportDialogs::chooseSource(const std::string& path) {
    if (std::error_code absent; !fs::exists(path, absent)) throw Error(path + " does not exist.");
    source_ = nearPath(path);
    const std::vector<std::string>& open = exploration_.step().paths;
    const fs::path proposed = open.empty() ? experimentName(source_) + ".pca" : open.front();
    outputDialog_.show(proposed.parent_path(), proposed.filename());
}

void ImportDialogs::importInto(const std::string& path) {
    const ImportRequest request{source_, nearPath(path)};
    exploration_.perform("Importing " + source_, [this, request] {
        importMeasurement(request);
        return [this, request] {
            exploration_.open({request.output});
            exploration_.tellOnceShown("Imported " + request.path + " into " + request.output);
        };
    });
}

}  // namespace pca
