// One record of each kind, with values at the edges of their types. tests/golden/v1.pca holds
// exactly these, so they must not change.
#pragma once

#include "common/datafile/count_records.h"
#include "common/datafile/records.h"
#include "common/datafile/writer.h"

namespace pca::test {

struct SampleRecords {
    SampleRecords();

    void appendTo(DatafileWriter& writer) const;  // in the order of their kinds' numbers

    RunId run{0x0123456789abcdef};
    ImageKey image{0xfedcba9876543210};
    ContentHash hash{0x8000000e12345678};

    RunStart start;
    RunEnd end;
    RunEdit edit;
    Roster roster;
    Stacks stacks;
    TimeSlices slices;
    Names names;
    SourceText source;
};

// The same for tests/golden/v1-counts.pca.
struct SampleCountRecords {
    SampleCountRecords();

    void appendTo(DatafileWriter& writer) const;

    RunId run{0x0123456789abcdef};
    CodeKey code{0xfedcba9876543210};

    CodeMap map;
    Probes probes;
    Counts counts;
    Calls calls;
    Events events;
};

}  // namespace pca::test
