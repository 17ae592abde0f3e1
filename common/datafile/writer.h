// Appends frames to a datafile, also beside other writers. Nothing here can overwrite one.
#pragma once

#include <cstdint>
#include <mutex>
#include <set>
#include <string>

#include "common/base/descriptor.h"
#include "common/datafile/frame_kinds.h"
#include "common/datafile/records.h"

namespace pca {

// Threads may share one. If the file is deleted meanwhile, as by the `make clean` that is being
// measured, the writer carries its own runs over to a new file of the same name.
class DatafileWriter {
public:
    // Changes nothing: a new file appears only at the first append. Throws Error if the file
    // cannot be written, or exists and is no datafile.
    explicit DatafileWriter(std::string path);

    const std::string& path() const;

    // One for each row of the table, such as append(RunId, const Stacks&).
    // Each frame goes out in one write; a large record becomes several. Throws Error.
#define PCA_ROW(number, name, Record, Owner, version) \
    void append(Owner owner, const Record& record);
    PCA_FRAME_KINDS(PCA_ROW)
#undef PCA_ROW
    // One that makeFrame() made earlier.
    void appendFrame(FrameKind kind, std::uint64_t owner, std::string frame);

    // A whole frame of another datafile, of any kind. Throws Error.
    void appendCopy(FrameKind kind, std::uint64_t owner, std::string frame);

private:
    template <class Record>
    void appendParts(FrameKind kind, std::uint16_t version, std::uint64_t owner,
                     const Record& record);
    bool wasDeleted() const;
    void moveToNewFile();

    std::string path_;
    std::mutex mutex_;
    Descriptor file_;
    std::set<std::uint64_t> ownRuns_;
};

}  // namespace pca
