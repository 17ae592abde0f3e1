// Real datafiles from a profile that is written as text, one slice of time a line:
//
//     30 main@/src/a.c:3;work@/src/a.c:10
//     20 main@/src/a.c:4;read!/lib/libc.so | state=blocked service=0 thread=2
//
// A line has milliseconds, frames from the outermost in, and settings. A frame is
// NAME[(SIGNATURE)][@MODULE[:LINE]][!IMAGE]; with a leading + it is inlined into the one before.
// The image is /bin/prog unless given, and is own unless it lies under /lib. The frame "?" has no
// name, and <cut>, <unsampled>, <unknown>, <omitted> and <exit> are markers. "-" is the empty
// stack. The settings are state (user), service (none), thread (1), samples (one each 10 ms) and
// at, the start in milliseconds (the end of the thread's previous slice).
#pragma once

#include <map>
#include <string>
#include <vector>

#include "common/datafile/records.h"

namespace pca::test {

// Its members may be changed before it is appended, to make a run that is odd or damaged.
struct MadeRun {
    explicit MadeRun(const std::vector<std::string>& lines);

    // Notes the text that a module was built from, and with `keep` stores it.
    void builtFrom(const std::string& module, const std::string& text, bool keep = false);
    void appendTo(const std::string& path) const;

    RunId id{};
    RunStart start;
    Roster roster;  // thread N is "tN" with tid 100 + N, in the process "prog" with pid 101
    std::map<ImageKey, Names> names;
    std::vector<std::string> keptTexts;
    Stacks stacks;
    TimeSlices slices;
    RunEnd end;
    bool hasStart = true;
    bool hasEnd = true;
};

}  // namespace pca::test
