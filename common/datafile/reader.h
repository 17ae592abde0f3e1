// Finds a datafile's frames by their headers, and decodes only those that are asked for.
// Damage costs the frames that it touches and no others.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "common/base/descriptor.h"
#include "common/datafile/frame_kinds.h"
#include "common/datafile/records.h"

namespace pca {

struct FrameEntry {
    FrameKind kind{};
    std::uint64_t owner = 0;  // a RunId or the key of a definition, as the kind has it
    std::uint64_t offset = 0;
    std::uint32_t adopted = 0;  // 0 in the file itself, or else 1 more than the adopted one's index
};

// Bytes that are no whole frame, nor the beginning of one that comes again whole.
struct Damage {
    std::uint64_t offset = 0;
    std::uint64_t length = 0;
    std::optional<RunId> run;  // known if a run's frame kept its header
};

class DatafileReader {
public:
    // Throws Error if the file cannot be read, is no datafile, or is of a later format.
    explicit DatafileReader(const std::string& path);

    const std::vector<FrameEntry>& frames() const;  // in the order of the file
    const std::vector<Damage>& damage() const;      // what opening found
    // Whole frames of a kind or version that only a later PCA can read. They are not in frames().
    const std::vector<FrameEntry>& laterFrames() const;

    bool hasEnded(RunId run) const;
    // Adds the frames of a file with one run, unless that has ended here. They take the place of
    // any that this has of it, but for its edits.
    void adopt(DatafileReader other);

    // Empty if the frame is damaged. A record that is returned is consistent in itself: its
    // columns have equal lengths, and its enumerations and inner indexes are in range. Ids that
    // point to other frames may still dangle. Safe to call from several threads.
    template <class Record>
    std::optional<Record> read(const FrameEntry& frame) const;

private:
    void findFrames();
    void forgetMendedCuts();
    std::optional<std::string> readArchive(const FrameEntry& frame) const;

    Descriptor file_;
    std::vector<Descriptor> adopted_;
    std::vector<FrameEntry> frames_;
    std::vector<FrameEntry> laterFrames_;
    std::vector<Damage> damage_;
};

}  // namespace pca
