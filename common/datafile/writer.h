// Appends frames to a datafile, also beside other writers. Nothing here can overwrite one.
#pragma once

#include <string>

#include "common/datafile/records.h"

namespace pca {

class DatafileWriter {
public:
    // Changes nothing: a new file appears only at the first append. Throws Error if the file
    // cannot be written, or exists and is no datafile.
    explicit DatafileWriter(std::string path);

    const std::string& path() const;

    // Each frame goes out in one write; a large record becomes several. Throws Error.
    void append(RunId run, const RunStart& record);
    void append(RunId run, const RunEnd& record);
    void append(RunId run, const RunEdit& record);
    void append(RunId run, const Roster& record);
    void append(RunId run, const Stacks& record);
    void append(RunId run, const TimeSlices& record);
    void append(ImageKey image, const Names& record);
    void append(ContentHash hash, const SourceText& record);
};

}  // namespace pca
