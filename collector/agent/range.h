// Addresses as the agent and its plans have them: plain numbers.
#pragma once

#include <cstdint>

namespace pca::agent {

struct Range {
    std::uint64_t start = 0;
    std::uint64_t end = 0;

    std::uint64_t size() const { return end - start; }
    bool contains(std::uint64_t address) const { return address >= start && address < end; }
    bool covers(Range other) const { return other.start >= start && other.end <= end; }
    bool overlaps(Range other) const { return other.start < end && start < other.end; }
    Range shifted(std::uint64_t distance) const { return {start + distance, end + distance}; }
};

template <class Type>
Type* at(std::uint64_t address) {
    return reinterpret_cast<Type*>(address);  // NOLINT(performance-no-int-to-ptr)
}

template <class Type>
std::uint64_t addressOf(Type* pointer) {
    return reinterpret_cast<std::uint64_t>(pointer);
}

// Safe for any alignment.
template <class Type>
Type load(std::uint64_t address) {
    Type value;
    __builtin_memcpy(&value, at<const void>(address), sizeof value);
    return value;
}

template <class Type>
void store(std::uint64_t address, const Type& value) {
    __builtin_memcpy(at<void>(address), &value, sizeof value);
}

}  // namespace pca::agent
