#include "analyzer/model/run_edits.h"

#include "common/base/error.h"
#include "common/datafile/writer.h"

namespace pca {

void checkRunName(const std::string& name) {
    if (name == "all" ||
        (!name.empty() && name.find_first_not_of("0123456789") == std::string::npos)) {
        throw UsageError("a run cannot be named '" + name +
                         "', which means something else to --run");
    }
}

void renameRun(const Model& model, const Run& run, const std::string& name) {
    checkRunName(name);
    DatafileWriter(model.paths().at(run.file)).append(run.id, RunEdit{name, false});
}

void removeRun(const Model& model, const Run& run) {
    DatafileWriter(model.paths().at(run.file)).append(run.id, RunEdit{run.start.name, true});
}

}  // namespace pca
