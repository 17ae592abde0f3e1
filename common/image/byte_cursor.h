// Reads DWARF's primitive encodings in sequence. Running off the end throws Error.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "common/base/error.h"

namespace pca {

class ByteCursor {
public:
    explicit ByteCursor(std::string_view bytes) : rest_(bytes) {}

    bool atEnd() const { return rest_.empty(); }
    std::string_view rest() const { return rest_; }

    std::string_view take(std::uint64_t count) {
        if (count > rest_.size()) overrun();
        const std::string_view taken(rest_.data(), count);
        rest_.remove_prefix(count);
        return taken;
    }

    std::uint8_t byte() { return take(1).front(); }

    std::uint64_t fixed(std::size_t size) {
        std::uint64_t value = 0;
        std::memcpy(&value, take(size).data(), std::min(size, sizeof value));
        return value;
    }

    std::uint64_t unsignedLeb() { return leb(false); }
    std::int64_t signedLeb() { return static_cast<std::int64_t>(leb(true)); }

    std::string_view text() {
        const std::string_view taken = take(rest_.find('\0'));
        take(1);
        return taken;
    }

private:
    [[noreturn]] static void overrun() { throw Error("the debug information is cut short"); }

    std::uint64_t leb(bool isSigned) {
        std::uint64_t value = 0;
        for (unsigned shift = 0;; shift += 7) {
            const std::uint64_t next = byte();
            if (shift < 64) value |= (next & 0x7f) << shift;
            if ((next & 0x80) != 0) continue;
            if (isSigned && (next & 0x40) != 0 && shift < 57) value |= ~0UL << (shift + 7);
            return value;
        }
    }

    std::string_view rest_;
};

}  // namespace pca
