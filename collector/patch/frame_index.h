// An image's unwind descriptions, sorted by the code that they cover. They also say where routines
// begin, even in a stripped file, and so where it is safe to start decoding.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "collector/agent/frame_tables.h"
#include "common/image/elf_file.h"

namespace pca {

// All addresses here are the file's.
class FrameIndex {
public:
    // Empty if the file has no .eh_frame. The file must outlive it.
    explicit FrameIndex(const ElfFile& file);
    FrameIndex(const FrameIndex&) = delete;
    FrameIndex& operator=(const FrameIndex&) = delete;

    struct Surroundings {
        agent::Range routine;     // the last described one that begins at or before an address
        std::uint64_t nextStart;  // of the one after it
    };
    Surroundings around(std::uint64_t address) const;

    // Where an exception may enter the routine that begins at the address.
    std::vector<std::uint64_t> landingPads(const ElfFile& file, std::uint64_t routine) const;

    agent::Range segment() const { return tables_.memory.shifted(-inMemory_); }
    std::uint64_t base() const { return tables_.indexBase - inMemory_; }
    std::span<const agent::FrameIndexEntry> entries() const { return tables_.index; }
    // 0 if the linker left no index in the image, as in a static program.
    std::uint64_t address() const { return address_; }

private:
    bool useLinkersIndex(const ElfFile& file);
    void buildIndex(const ElfFile& file);
    bool viewSegmentAt(const ElfFile& file, std::uint64_t address);

    agent::FrameTables tables_;   // over the mapped file
    std::uint64_t inMemory_ = 0;  // what to add to a file address for that
    std::uint64_t address_ = 0;
    std::vector<agent::FrameIndexEntry> built_;
};

}  // namespace pca
