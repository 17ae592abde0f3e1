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
//
// A run of counts is written as bodies, each followed by its indented codepaths:
//
//     main@/src/a.c:3 | entries=1
//      3*2 4*3 | runs=1 call=work
//      4 square@/src/a.h:2#1*4 ~9 | runs=1 branch=2 fall=1
//
// A codepath has pieces: a line of the body, or a frame and #INSTANCE, then *INSTRUCTIONS (1). With
// a leading ~ a piece is no statement. Its settings are runs; call (a body's name, or ?); branch
// (how many codepaths on its target is) and fall; noise; and broken, the instructions after which
// one of its runs ended. A body's are entries, probing (a Probing's number) and generated. Counts
// can be lists, as in runs=3,0,4, with a number for each snapshot. Snapshot N is thread 1's, at N
// ms.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "common/datafile/count_records.h"

namespace pca::test {

// Its members may be changed before it is appended, to make a run that is odd or damaged.
struct MadeRun {
    explicit MadeRun(const std::vector<std::string>& lines);

    // The amounts are numbers of calls. A last frame that is already on its stack is recursion.
    static MadeRun ofCalls(const std::vector<std::string>& lines);
    static MadeRun ofCounts(const std::vector<std::string>& code,
                            const std::string& image = "/bin/prog");
    // Runs with the same code, whatever its counts, have the same build.
    void addCounts(const std::vector<std::string>& code, const std::string& image);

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
    std::map<CodeKey, CodeMap> maps;
    std::vector<Probes> probes;
    std::vector<Counts> counts;
    Calls calls;
    Events events;
    RunEnd end;
    bool hasStart = true;
    bool hasEnd = true;
};

}  // namespace pca::test
