// A file in memory that stays safe to read if someone truncates it, as `cp` does to its target.
//
// The first mapping installs a handler for SIGBUS, which puts zeros in place of any page that has
// gone. That also covers the files that libdw maps by itself. A reader should ask afterwards
// whether the file has changed. A forked child gets back the disposition that this process started
// with.
#pragma once

#include <csignal>
#include <cstddef>
#include <cstdint>
#include <span>

#include "common/base/descriptor.h"

namespace pca {

class MappedFile {
public:
    // Throws Error.
    MappedFile(const Descriptor& file, std::size_t size);
    MappedFile(MappedFile&& other) noexcept;
    MappedFile& operator=(MappedFile&& other) noexcept;
    ~MappedFile();

    std::span<const std::uint8_t> bytes() const { return bytes_; }

    // Takes the pages out of this process's memory. They come back when read.
    void release() const;

private:
    std::span<std::uint8_t> bytes_;
};

// A blocked SIGBUS kills instead of reaching the handler. A thread that may have it blocked holds
// one of these while it reads.
class MappedReading {
public:
    MappedReading();
    MappedReading(const MappedReading&) = delete;
    MappedReading& operator=(const MappedReading&) = delete;
    ~MappedReading();

private:
    sigset_t formerMask_{};
};

}  // namespace pca
