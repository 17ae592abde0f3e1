#include "common/image/inline_chains.h"

#include <dwarf.h>

#include <algorithm>

namespace pca {
namespace {

struct Walk {
    std::span<const FileAddress> addresses;
    AddressRange code;
    std::vector<InlineChain> chains;

    // Extends the chains that end at `caller`, and says whether there were any.
    bool claim(const Die& instance, const Die& caller) {
        bool claimed = false;
        instance.forEachRange([&](AddressRange range) {
            if (!code.holds(range.start)) return;
            auto address = std::ranges::lower_bound(addresses, FileAddress{range.start});
            for (; address != addresses.end() && number(*address) < range.end; ++address) {
                InlineChain& chain = chains[address - addresses.begin()];
                if (chain.back().identity() != caller.identity()) continue;
                chain.push_back(instance);
                claimed = true;
            }
        });
        return claimed;
    }

    void descend(const Die& parent, const Die& caller, int depth) {
        if (depth > deepestNesting) return;
        parent.forEachChild([&](const Die& child) {
            const int tag = child.tag();
            if (tag == DW_TAG_lexical_block) {
                descend(child, caller, depth + 1);
            } else if (tag == DW_TAG_inlined_subroutine && claim(child, caller)) {
                descend(child, child, depth + 1);
            }
        });
    }
};

}  // namespace

std::vector<InlineChain> findInlineChains(const Die& routine,
                                          std::span<const FileAddress> addresses,
                                          AddressRange code) {
    Walk walk{addresses, code, std::vector<InlineChain>(addresses.size(), {routine})};
    walk.descend(routine, routine, 0);
    return std::move(walk.chains);
}

}  // namespace pca
