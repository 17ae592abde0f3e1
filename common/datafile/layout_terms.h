// The terms in which records' columns and their consistency are stated.
#pragma once

#include <algorithm>
#include <concepts>
#include <type_traits>
#include <vector>

namespace pca {

// Const while it is encoded, and not while it is decoded.
template <class Given, class Record>
concept Is = std::same_as<std::remove_const_t<Given>, Record>;

template <class Value>
bool noneAbove(const std::vector<Value>& column, Value last) {
    return std::ranges::all_of(column, [&](Value value) { return value <= last; });
}

bool allOfLength(std::size_t length, const auto&... columns) {
    return ((columns.size() == length) && ...);
}

}  // namespace pca
