#include "collector/record/names/placed_body.h"

#include <algorithm>
#include <utility>

namespace pca {
namespace {

// Orders addresses as a body's instructions and rows are. Those outside it come last.
std::pair<std::size_t, std::uint64_t> orderIn(const Body& body, std::uint64_t address) {
    std::size_t part = 0;
    while (part < body.extent.size() && !body.extent[part].contains(address)) ++part;
    return {part, address};
}

}  // namespace

PlacedBody::PlacedBody(const Body& code, std::vector<PlacedRow> rows,
                       std::vector<Instance> instances, Dialect dialect)
    : code_(code), rows_(std::move(rows)), instances_(std::move(instances)), dialect_(dialect) {
    dropRowsOfPreviousRoutine();
    placeRows();
    placeInstances();
    linkBlocks();

    Position latest;
    for (const PlacedRow& row : rows_) {
        if (row.position.line == 0) continue;
        if (row.position != rows_.front().position) prologue_ = rows_.front().position;
        if (latest.line != 0 && !row.statement && row.position.line != latest.line)
            marksStatements_ = true;
        latest = row.position;
    }
}

// Statements without code at the very end of one routine have the address of the next.
void PlacedBody::dropRowsOfPreviousRoutine() {
    const Position& opening = instances_.front().opening;
    auto first = rows_.end();
    for (auto row = rows_.begin(); row != rows_.end() && row->address == code_.entry(); ++row) {
        const Position& position = row->position;
        if (position.module != opening.module || position.line < opening.line) continue;
        if (first == rows_.end() || position.line < first->position.line) first = row;
    }
    if (first != rows_.end()) rows_.erase(rows_.begin(), first);
}

// Code before the first row of its part has no line: the row in force is another routine's.
void PlacedBody::placeRows() {
    std::uint32_t next = 0;
    std::uint32_t current = noIndex;
    std::uint64_t reached = 0;
    for (const Instruction& instruction : code_.instructions) {
        if (instruction.address != reached) current = noIndex;
        reached = instruction.end();
        const auto start = orderIn(code_, instruction.address);
        while (next < rows_.size() && orderIn(code_, rows_[next].address) < start) ++next;
        firstRow_.push_back(next);
        rowOf_.push_back(current);
        for (;
             next < rows_.size() && rows_[next].address - instruction.address < instruction.length;
             ++next) {
            current = next;
            if (rows_[next].address == instruction.address) rowOf_.back() = next;
        }
    }
    firstRow_.push_back(next);
}

std::uint32_t PlacedBody::firstInstructionFrom(std::uint64_t address) const {
    const auto order = [&](const Instruction& one) { return orderIn(code_, one.address); };
    return std::ranges::lower_bound(code_.instructions, orderIn(code_, address), {}, order) -
           code_.instructions.begin();
}

void PlacedBody::placeInstances() {
    instanceOf_.resize(code_.instructions.size());
    for (std::uint32_t index = 1; index < instances_.size(); ++index) {
        for (const AddressRange& range : instances_[index].ranges) {
            for (std::uint32_t at = firstInstructionFrom(range.start);
                 at < instanceOf_.size() && range.holds(code_.instructions[at].address); ++at) {
                if (instanceOf_[at] == instances_[index].caller) instanceOf_[at] = index;
            }
        }
    }
}

void PlacedBody::linkBlocks() {
    const std::vector<Block>& blocks = code_.blocks;
    const auto blockAt = [&](std::uint64_t address) -> std::uint32_t {
        const auto found =
            std::ranges::lower_bound(blocks, firstInstructionFrom(address), {}, &Block::first);
        return found != blocks.end() && code_.startOf(*found) == address ? found - blocks.begin()
                                                                         : noIndex;
    };
    predecessors_.resize(blocks.size());
    for (std::uint32_t index = 0; index < blocks.size(); ++index) {
        const Block& block = blocks[index];
        const bool goesOn = block.exit <= Exit::branch && index + 1 < blocks.size() &&
                            code_.startOf(blocks[index + 1]) == code_.lastOf(block).end();
        const bool jumps = block.exit == Exit::branch || block.exit == Exit::jump;
        successors_.push_back(
            {goesOn ? index + 1 : noIndex, jumps ? blockAt(block.target) : noIndex});
        for (const std::uint32_t successor : successors_.back()) {
            if (successor != noIndex) predecessors_[successor].push_back(index);
        }
    }
}

Position PlacedBody::positionOf(std::uint32_t instruction) const {
    return rowOf_[instruction] == noIndex ? Position{} : rows_[rowOf_[instruction]].position;
}

std::span<const PlacedRow> PlacedBody::rowsAt(std::uint32_t instruction) const {
    return {rows_.data() + firstRow_[instruction], rows_.data() + firstRow_[instruction + 1]};
}

Position PlacedBody::exitOf(std::uint32_t block) const {
    return positionOf(code_.blocks[block].first + code_.blocks[block].count - 1);
}

}  // namespace pca
