// A body's instructions, each with its row of the line table and the inlined copy that it is from.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <span>
#include <vector>

#include "collector/patch/flow_graph.h"
#include "common/image/range_map.h"

namespace pca {

// Modules and routines are indexes into a CodeMap's tables.
struct Position {
    std::uint32_t module = noIndex;
    std::uint32_t line = 0;  // 0 for none
    std::uint32_t column = 0;

    bool onLineOf(const Position& other) const {
        return module == other.module && line == other.line;
    }
    auto operator<=>(const Position&) const = default;
};

struct PlacedRow {
    std::uint64_t address = 0;
    Position position;
    bool statement = false;
};

struct Instance {
    std::uint32_t routine = 0;
    Position opening;
    bool generated = false;
    bool lambda = false;
    std::uint32_t caller = 0;
    Position call;
    std::uint64_t entry = 0;
    std::vector<AddressRange> ranges;
};

struct Dialect {
    Language language = Language::unknown;
    bool byClang = false;
    // gcc puts an epilogue at the closing brace, which is no statement if a value is returned.
    bool epilogueIsNoStatement = false;
};

class PlacedBody {
public:
    // `rows` go part by part, as the instructions do. The body's own instance is the first.
    PlacedBody(const Body& code, std::vector<PlacedRow> rows, std::vector<Instance> instances,
               Dialect dialect);

    const Body& code() const { return code_; }
    const Dialect& dialect() const { return dialect_; }
    const std::vector<Instance>& instances() const { return instances_; }

    // These take the index of an instruction.
    std::uint32_t instanceOf(std::uint32_t instruction) const { return instanceOf_[instruction]; }
    Position positionOf(std::uint32_t instruction) const;
    // The rows that begin at it or inside it.
    std::span<const PlacedRow> rowsAt(std::uint32_t instruction) const;

    // Where a block's exit leads within the body: on, and to its target. Either may be noIndex.
    using Successors = std::array<std::uint32_t, 2>;
    const Successors& successorsOf(std::uint32_t block) const { return successors_[block]; }
    const std::vector<std::uint32_t>& predecessorsOf(std::uint32_t block) const {
        return predecessors_[block];
    }
    Position exitOf(std::uint32_t block) const;

    // Of the prologue. It has no line if the whole routine is at one place, as a macro's is.
    const Position& prologue() const { return prologue_; }

    // Optimising gcc marks where each statement begins, and says of the code only where it is from.
    // Other compilers call any change of line a statement.
    bool marksStatements() const { return marksStatements_; }

private:
    void dropRowsOfPreviousRoutine();
    void placeRows();
    void placeInstances();
    void linkBlocks();
    std::uint32_t firstInstructionFrom(std::uint64_t address) const;

    const Body& code_;
    std::vector<PlacedRow> rows_;
    std::vector<Instance> instances_;
    Dialect dialect_;
    std::vector<std::uint32_t> firstRow_;  // by instruction, and one more
    std::vector<std::uint32_t> rowOf_;
    std::vector<std::uint32_t> instanceOf_;
    std::vector<Successors> successors_;
    std::vector<std::vector<std::uint32_t>> predecessors_;
    Position prologue_;
    bool marksStatements_ = false;
};

}  // namespace pca
