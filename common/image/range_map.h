// Finds what covers an address, among ranges that may nest or overlap.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace pca {

struct AddressRange {
    std::uint64_t start = 0;
    std::uint64_t end = 0;  // past the last byte

    bool holds(std::uint64_t address) const { return address >= start && address < end; }
};

template <class Value>
class RangeMap {
public:
    void add(AddressRange range, Value value) {
        if (range.start < range.end) entries_.push_back({range, range.end, std::move(value)});
    }

    // Call it after add() and before find().
    void sort() {
        std::ranges::stable_sort(entries_, {}, startOf);
        for (std::size_t i = 1; i < entries_.size(); ++i) {
            entries_[i].reach = std::max(entries_[i].range.end, entries_[i - 1].reach);
        }
    }

    // Of the ranges that hold the address, the one that starts last; null if there is none.
    const Value* find(std::uint64_t address) const {
        auto entry = std::ranges::upper_bound(entries_, address, {}, startOf);
        while (entry != entries_.begin() && (--entry)->reach > address) {
            if (entry->range.end > address) return &entry->value;
        }
        return nullptr;
    }

    std::vector<Value> values() const {
        std::vector<Value> all;
        for (const Entry& entry : entries_) all.push_back(entry.value);
        return all;
    }

    std::size_t footprint() const { return entries_.capacity() * sizeof(Entry); }

private:
    struct Entry {
        AddressRange range;
        std::uint64_t reach;  // the furthest end of this and all earlier entries
        Value value;
    };
    static constexpr auto startOf = [](const Entry& entry) { return entry.range.start; };

    std::vector<Entry> entries_;
};

}  // namespace pca
