// The commands of `pca`, each in a file of its own and in the table in main.cpp. One returns its
// exit status, or throws Error or UsageError, for which the table has the status.
#pragma once

#include "cli/command_line.h"

namespace pca {

enum ExitStatus {
    exitUnreadable = 1,
    exitWrongCall = 2,
    exitThresholdMissed = 3,
    exitCollectorFailed = 125,  // any status below it may be the measured program's
};

int runCollect(CommandLine& line);
int runPause(CommandLine& line);
int runResume(CommandLine& line);
int runElements(CommandLine& line);
int runReport(CommandLine& line);
int runSource(CommandLine& line);
int runTree(CommandLine& line);
int runCallers(CommandLine& line);
int runDiff(CommandLine& line);
int runList(CommandLine& line);
int runRuns(CommandLine& line);
int runAnc(CommandLine& line);
int runMerge(CommandLine& line);
int runImport(CommandLine& line);
int runExport(CommandLine& line);
int runSubmit(CommandLine& line);
int runJobs(CommandLine& line);
int runScorep(CommandLine& line);
int runDoctor(CommandLine& line);
int runHelp(CommandLine& line);

}  // namespace pca
