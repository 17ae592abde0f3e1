// Reads a datafile at any offset, a block at a time, so that walking many small frames takes few
// system calls. It is not mapped, because a file that shrinks would then raise SIGBUS.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "common/base/descriptor.h"

namespace pca {

// Shorter than asked where the file ends. Throws Error with the bare cause.
std::string readAt(const Descriptor& file, std::uint64_t offset, std::size_t length);

// Sees the file at the size that it had at first, whatever is appended meanwhile.
class FileWindow {
public:
    // Throws Error unless it is a regular file.
    explicit FileWindow(const Descriptor& file);

    std::uint64_t size() const { return size_; }

    // At least `least` bytes, unless the file ends before. Valid until the next call.
    std::string_view from(std::uint64_t offset, std::size_t least);

    // The next place that may hold a file header or a frame; `limit` if there is none before it.
    std::uint64_t findSync(std::uint64_t offset, std::uint64_t limit);

    // Whether it begins as writers leave a datafile, even if they were cut short. An empty file
    // does. Throws Error if its format is a later one.
    bool beginsAsDatafile();

private:
    const Descriptor& file_;
    std::uint64_t size_ = 0;
    std::uint64_t blockOffset_ = 0;
    std::string block_;
};

}  // namespace pca
