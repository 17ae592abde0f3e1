// Adds up facts that a chart could not tell apart, as they are decoded. Ten million system calls
// then leave about a row for each stack, which is little to keep and quick to scan.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <vector>

#include "analyzer/model/facts.h"

namespace pca {

// Which columns a block gets. The others stay empty.
struct FactShape {
    bool times = false;
    std::vector<bool> codes;
    std::vector<bool> values;
};

template <std::size_t CodeCount, std::size_t ValueCount>
class FactFolder {
public:
    using Codes = std::array<std::uint32_t, CodeCount>;
    using Values = std::array<std::uint64_t, ValueCount>;

    // With their times few facts are equal, so the table is kept small enough for the cache.
    FactFolder(std::size_t run, const FactShape& shape)
        : run_(run), shape_(shape), mostRows_(shape.times ? 1U << 13U : 1U << 19U) {
        for (std::size_t i = 0; i < CodeCount; ++i) masks_[i] = shape.codes[i] ? ~0U : 0;
    }

    void add(Node stack, std::uint32_t thread, Microseconds end, const Codes& codes,
             const Values& values, std::uint32_t samples = 0) {
        latest_ = std::max(latest_, end);
        // Samples stay apart, since their error depends on their weights.
        Key key{shape_.times || samples > 0 ? end : 0, stack, thread, {}};
        for (std::size_t i = 0; i < CodeCount; ++i) key.codes[i] = codes[i] & masks_[i];
        Row& row = rowFor(key);
        for (std::size_t i = 0; i < ValueCount; ++i) row.values[i] += values[i];
        row.samples += samples;
    }

    Microseconds latest() const { return latest_; }

    std::vector<FactBlock> finish() && {
        flush();
        return std::move(blocks_);
    }

private:
    struct Key {
        Microseconds end;
        Node stack;
        std::uint32_t thread;
        std::array<std::uint32_t, CodeCount + CodeCount % 2> codes;  // leaves no padding
    };
    struct Row {
        Key key;
        Values values{};
        std::uint32_t samples = 0;
    };

    // The slot that has the key's row, or the free one that is to have it.
    std::uint32_t& slotOf(const Key& key) {
        constexpr std::uint64_t golden = 0x9e3779b97f4a7c15;
        std::uint64_t hash = 0;
        for (const auto word : std::bit_cast<std::array<std::uint64_t, sizeof key / 8>>(key)) {
            hash = (std::rotl(hash, 29) ^ word) * golden;
        }
        for (std::size_t at = hash >> 40U;; ++at) {
            std::uint32_t& slot = slots_[at & (slots_.size() - 1)];
            if (slot == noIndex || std::memcmp(&rows_[slot].key, &key, sizeof key) == 0)
                return slot;
        }
    }

    Row& rowFor(const Key& key) {
        if (rows_.size() == mostRows_) flush();
        if (4 * rows_.size() >= slots_.size()) {
            slots_.assign(std::max<std::size_t>(2 * slots_.size(), 256), noIndex);
            for (std::uint32_t i = 0; i < rows_.size(); ++i) slotOf(rows_[i].key) = i;
        }
        std::uint32_t& slot = slotOf(key);
        if (slot == noIndex) {
            slot = rows_.size();
            rows_.push_back({key});
        }
        return rows_[slot];
    }

    void flush() {
        if (rows_.empty()) return;
        const auto fill = [&](auto& column, const auto& valueOf) {
            column.resize(rows_.size());
            std::ranges::transform(rows_, column.begin(), valueOf);
        };
        FactBlock& block = blocks_.emplace_back();
        block.run = run_;
        fill(block.stack, [](const Row& row) { return row.key.stack; });
        fill(block.thread, [](const Row& row) { return row.key.thread; });
        fill(block.end, [](const Row& row) { return row.key.end; });
        fill(block.samples, [](const Row& row) { return row.samples; });
        block.codes.resize(CodeCount);
        for (std::size_t i = 0; i < CodeCount; ++i) {
            if (shape_.codes[i]) fill(block.codes[i], [i](const Row& r) { return r.key.codes[i]; });
        }
        block.values.resize(ValueCount);
        for (std::size_t i = 0; i < ValueCount; ++i) {
            if (shape_.values[i]) fill(block.values[i], [i](const Row& r) { return r.values[i]; });
        }
        rows_.clear();
        std::ranges::fill(slots_, noIndex);
    }

    std::size_t run_;
    const FactShape& shape_;
    std::size_t mostRows_;
    Codes masks_{};
    std::vector<Row> rows_;
    std::vector<std::uint32_t> slots_;
    std::vector<FactBlock> blocks_;
    Microseconds latest_ = 0;
};

}  // namespace pca
