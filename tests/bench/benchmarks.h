// The table of benchmarks. Each gives some figures, or throws Error to say what it lacks.
#pragma once

#include <array>
#include <string_view>

#include "tests/bench/figure.h"
#include "tests/bench/profilers.h"

namespace pca::bench {

Figures samplingCost(Workbench& bench);
Figures startAndFinish(Workbench& bench);
Figures firstReport(Workbench& bench);
Figures peakMemory(Workbench& bench);
Figures execCost(Workbench& bench);
Figures buildCost(Workbench& bench);
Figures largeDatafiles(Workbench& bench);
Figures countingCost(Workbench& bench);
Figures coverageCost(Workbench& bench);
Figures memoryOfTheEnded(Workbench& bench);
Figures systemCallCost(Workbench& bench);
Figures faultCost(Workbench& bench);
Figures manyCalls(Workbench& bench);
Figures mpiCallCost(Workbench& bench);
Figures chartsOfManyEvents(Workbench& bench);
Figures importCost(Workbench& bench);
Figures picturesOfManyEvents(Workbench& bench);
Figures chartsOfManyMessages(Workbench& bench);
Figures comparingAndExporting(Workbench& bench);
Figures collectorWindow(Workbench& bench);
Figures analyzerWindow(Workbench& bench);

struct Benchmark {
    std::string_view name;
    Figures (*measure)(Workbench&);
};

inline constexpr std::array benchmarks{
    Benchmark{"sampling", samplingCost},
    Benchmark{"start", startAndFinish},
    Benchmark{"report", firstReport},
    Benchmark{"memory", peakMemory},
    Benchmark{"exec", execCost},
    Benchmark{"build", buildCost},
    Benchmark{"large", largeDatafiles},
    Benchmark{"counts", countingCost},
    Benchmark{"coverage", coverageCost},
    Benchmark{"ended", memoryOfTheEnded},
    Benchmark{"services", systemCallCost},
    Benchmark{"faults", faultCost},
    Benchmark{"flood", manyCalls},
    Benchmark{"mpi-calls", mpiCallCost},
    Benchmark{"engine", chartsOfManyEvents},
    Benchmark{"import", importCost},
    Benchmark{"pictures", picturesOfManyEvents},
    Benchmark{"messages", chartsOfManyMessages},
    Benchmark{"diff", comparingAndExporting},
    Benchmark{"collector", collectorWindow},
    Benchmark{"analyzer", analyzerWindow},
};

}  // namespace pca::bench
