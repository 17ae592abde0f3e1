// Takes the place of the windows' benchmarks after `configure --disable-windows`.
#include "common/base/error.h"
#include "tests/bench/benchmarks.h"

namespace pca::bench {

Figures collectorWindow(Workbench& /*bench*/) {
    throw Error("PCA was built without its windows");
}

Figures analyzerWindow(Workbench& bench) {
    return collectorWindow(bench);
}

}  // namespace pca::bench
