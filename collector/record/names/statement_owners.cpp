#include "collector/record/names/statement_owners.h"

#include <algorithm>

namespace pca {

StatementOwners::StatementOwners(const PlacedBody& body) : body_(body) {
    const std::vector<Instance>& instances = body.instances();
    if (instances.size() == 1) return;
    for (std::uint32_t index = instances.size(); index-- > 0;) {
        Copies& copies = byOpening_[instances[index].opening];
        copies.any = index;
        if (instances[index].entry != 0) {
            copies.unopened.emplace_hint(copies.unopened.lower_bound(instances[index].entry),
                                         instances[index].entry, index);
            copies.byStart[instances[index].entry] = index;
        }
        for (const AddressRange& range : instances[index].ranges)
            copies.byStart[range.start] = index;
    }
    for (std::uint32_t at = 0; at < body.code().instructions.size(); ++at) {
        const Instance& instance = instances[body.instanceOf(at)];
        if (!instance.lambda || body.positionOf(at).module != instance.opening.module) continue;
        std::uint32_t& lastLine = byOpening_[instance.opening].lastLine;
        lastLine = std::max(lastLine, body.positionOf(at).line);
    }
}

std::uint32_t StatementOwners::copyAround(const Position& opening,
                                          std::uint32_t instruction) const {
    for (std::uint32_t index = body_.instanceOf(instruction);;
         index = body_.instances()[index].caller) {
        if (body_.instances()[index].opening == opening) return index;
        if (index == 0) return noIndex;
    }
}

std::uint32_t StatementOwners::copyInUse(const Position& opening, Copies& copies,
                                         const PlacedRow& row, const Block& block,
                                         std::uint32_t instruction) {
    const auto entered = copies.unopened.lower_bound(row.address);
    if (row.position.line == opening.line && entered != copies.unopened.end() &&
        entered->first == row.address) {
        copies.openedIn = &block;
        copies.opened = entered->second;
        copies.unopened.erase(entered);
    }
    if (copies.openedIn == &block) return copies.opened;
    const std::uint32_t here = copyAround(opening, instruction);
    return here != noIndex || instruction == block.first ? here
                                                         : copyAround(opening, instruction - 1);
}

std::uint32_t StatementOwners::ownerOf(const PlacedRow& row, const Block& block,
                                       std::uint32_t instruction) {
    const Position& position = row.position;
    for (auto next = byOpening_.upper_bound(position); next != byOpening_.begin();) {
        auto& [opening, copies] = *--next;
        if (opening.module != position.module) break;

        // A lambda lies inside another routine, which has the lines after it and shares its first.
        const bool nested = copies.any != 0 && body_.instances()[copies.any].lambda;
        if (nested && position.line > std::max(copies.lastLine, opening.line)) continue;
        const std::uint32_t inUse = copyInUse(opening, copies, row, block, instruction);
        if (inUse != noIndex) return inUse;
        if (nested && position.line == opening.line) continue;

        const auto after = copies.byStart.upper_bound(row.address);
        return after == copies.byStart.begin() ? copies.any : std::prev(after)->second;
    }
    return body_.instanceOf(instruction);
}

}  // namespace pca
