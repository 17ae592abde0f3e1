// Which routines were inlined at some addresses of one routine. All the addresses share one walk,
// which enters only the inlined instances that hold one of them.
#pragma once

#include <span>
#include <vector>

#include "common/base/address.h"
#include "common/image/die.h"

namespace pca {

// The routine itself, and then each instance inlined in the one before.
using InlineChain = std::vector<Die>;

// `addresses` ascend, and the result has a chain for each.
std::vector<InlineChain> findInlineChains(const Die& routine,
                                          std::span<const FileAddress> addresses,
                                          AddressRange code);

}  // namespace pca
