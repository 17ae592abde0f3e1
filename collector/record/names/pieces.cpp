#include "collector/record/names/pieces.h"

#include <algorithm>
#include <unordered_set>

#include "collector/record/names/statement_owners.h"

namespace pca {
namespace {

// Nearest the entry first, so a block comes after any that control must pass to get to it.
std::vector<std::uint32_t> inOrderOfReach(const PlacedBody& body) {
    const std::size_t count = body.code().blocks.size();
    std::vector<std::uint32_t> order;
    std::vector<bool> seen(count);
    const auto add = [&](std::uint32_t block) {
        if (block == noIndex || seen[block]) return;
        seen[block] = true;
        order.push_back(block);
    };
    for (std::uint32_t start = 0, next = 0; start < count; ++start) {
        for (add(start); next < order.size(); ++next) {
            std::ranges::for_each(body.successorsOf(order[next]), add);
        }
    }
    return order;
}

// For each inlined copy, the instruction of it that runs first.
std::vector<std::uint32_t> findBeginnings(const PlacedBody& body) {
    std::vector<std::uint32_t> beginnings(body.instances().size(), noIndex);
    if (body.marksStatements() || beginnings.size() == 1) return beginnings;
    for (const std::uint32_t index : inOrderOfReach(body)) {
        const Block& block = body.code().blocks[index];
        for (std::uint32_t at = block.first; at < block.first + block.count; ++at) {
            for (std::uint32_t instance = body.instanceOf(at);
                 instance != 0 && beginnings[instance] == noIndex;
                 instance = body.instances()[instance].caller) {
                beginnings[instance] = at;
            }
        }
    }
    return beginnings;
}

// The closing brace of a routine, if nothing happens there but the return of a value.
Position findIdleBrace(const PlacedBody& body, const Noise& noise) {
    const std::vector<Block>& blocks = body.code().blocks;
    const auto last = std::ranges::find_if(blocks, [&](const Block& block) {
        return body.code().lastOf(block).kind == Instruction::Kind::returns;
    });
    if (!body.dialect().epilogueIsNoStatement || body.marksStatements() || last == blocks.end())
        return {};
    const Position brace = body.exitOf(last - blocks.begin());
    for (std::uint32_t block = 0; block < blocks.size(); ++block) {
        if (blocks[block].exit == Exit::call && !noise.blocks[block] && body.exitOf(block) == brace)
            return {};
    }
    return brace.onLineOf(body.instances().front().opening) ? Position{} : brace;
}

// By instance: whether all its code lies in noise, as a destructor's that was inlined in clean-up.
std::vector<bool> findCopiesInNoise(const PlacedBody& body, const Noise& noise) {
    std::vector<bool> inNoise(body.instances().size());
    for (const bool noisy : {true, false}) {
        for (std::uint32_t index = 0; index < noise.blocks.size(); ++index) {
            const Block& block = body.code().blocks[index];
            if (noise.blocks[index] != noisy) continue;
            for (std::uint32_t at = block.first; at < block.first + block.count; ++at) {
                for (std::uint32_t instance = body.instanceOf(at);
                     instance != 0 && inNoise[instance] != noisy;
                     instance = body.instances()[instance].caller) {
                    inNoise[instance] = noisy;
                }
            }
        }
    }
    return inNoise;
}

class PieceCutter {
public:
    PieceCutter(const PlacedBody& body, const Noise& noise, bool isCalled, CodeMap::Pieces& pieces)
        : body_(body),
          noise_(noise),
          isCalled_(isCalled),
          pieces_(pieces),
          owners_(body),
          beginnings_(findBeginnings(body)),
          copiesInNoise_(findCopiesInNoise(body, noise)),
          idleBrace_(findIdleBrace(body, noise)) {}

    std::uint32_t cut(std::uint32_t index) {
        const Block& block = body_.code().blocks[index];
        firstOfBlock_ = pieces_.line.size();
        if (index == 0 && isCalled_) addStatement(0, body_.instances().front().opening);

        bool placed = continuesLine(index);
        for (std::uint32_t at = block.first; at < block.first + block.count; ++at) {
            const std::uint32_t instance = body_.instanceOf(at);
            openInstances(instance, at);
            const std::span<const PlacedRow> rows = body_.rowsAt(at);
            for (const PlacedRow& row : rows) {
                placed = true;
                const bool hasCode =
                    &row == &rows.back() && row.address == body_.code().instructions[at].address;
                if (row.statement && (body_.marksStatements() || !hasCode) &&
                    !isPrologue(row.position)) {
                    addStatement(owners_.ownerOf(row, block, at), row.position);
                }
            }
            const Position position = body_.positionOf(at);
            add(instance, position, 1,
                placed && !body_.marksStatements() && !isPrologue(position) &&
                    position != idleBrace_);
        }
        // Noise has the lines that the compiler happened to be at, and must not make them covered.
        for (std::size_t i = firstOfBlock_; noise_.blocks[index] && i < pieces_.line.size(); ++i) {
            if (!copiesInNoise_[pieces_.instance[i]]) pieces_.statement[i] = 0;
        }
        return pieces_.line.size() - firstOfBlock_;
    }

private:
    // The opening line stands for the prologue, whose own may be that of a lone brace.
    bool isPrologue(const Position& position) const {
        return position == body_.prologue() && body_.instances().front().opening.line != 0;
    }

    // Code that has no row takes the line of whatever lies before it. That is chance, unless
    // control comes from there.
    bool continuesLine(std::uint32_t index) const {
        const Position position = body_.positionOf(body_.code().blocks[index].first);
        const std::vector<std::uint32_t>& before = body_.predecessorsOf(index);
        return !before.empty() && std::ranges::all_of(before, [&](std::uint32_t block) {
            return !noise_.blocks[block] && body_.exitOf(block).onLineOf(position);
        });
    }

    void openInstances(std::uint32_t index, std::uint32_t instruction) {
        if (beginnings_[index] != instruction) return;
        const Instance& instance = body_.instances()[index];
        openInstances(instance.caller, instruction);
        addStatement(instance.caller, instance.call);
        addStatement(index, instance.opening);
    }

    void addStatement(std::uint32_t instance, const Position& position) {
        if (position.line != 0 && !body_.instances()[instance].generated)
            add(instance, position, 0, true);
    }

    void add(std::uint32_t instance, const Position& position, std::uint32_t instructions,
             bool statement) {
        statement = statement && position.line != 0 && !body_.instances()[instance].generated;
        if (pieces_.line.size() > firstOfBlock_ && pieces_.instance.back() == instance &&
            position.onLineOf({pieces_.module.back(), pieces_.line.back()})) {
            pieces_.instructions.back() += instructions;
            if (statement) pieces_.statement.back() = 1;
            return;
        }
        pieces_.instructions.push_back(instructions);
        pieces_.routine.push_back(body_.instances()[instance].routine);
        pieces_.instance.push_back(instance);
        pieces_.module.push_back(position.module);
        pieces_.line.push_back(position.line);
        pieces_.statement.push_back(statement ? 1 : 0);
    }

    const PlacedBody& body_;
    const Noise& noise_;
    bool isCalled_;
    CodeMap::Pieces& pieces_;
    StatementOwners owners_;
    std::vector<std::uint32_t> beginnings_;
    std::vector<bool> copiesInNoise_;
    Position idleBrace_;
    std::size_t firstOfBlock_ = 0;
};

}  // namespace

void addPieces(const PlacedBody& body, const Noise& noise, bool isCalled, CodeMap::Pieces& pieces,
               std::vector<std::uint32_t>& counts) {
    PieceCutter cutter(body, noise, isCalled, pieces);
    for (std::uint32_t block = 0; block < body.code().blocks.size(); ++block) {
        counts.push_back(cutter.cut(block));
    }
}

void dropEpiloguesOfInlinedRoutines(CodeMap& map) {
    CodeMap::Pieces& pieces = map.pieces;
    const auto lineOf = [&](std::size_t piece) {
        return std::uint64_t{pieces.module[piece]} << 32 | pieces.line[piece];
    };
    std::vector<bool> inlined(map.routines.size());
    for (std::size_t piece = 0; piece < pieces.line.size(); ++piece) {
        if (pieces.instance[piece] != 0) inlined[pieces.routine[piece]] = true;
    }

    std::vector<std::size_t> epilogues;
    std::unordered_set<std::uint64_t> otherLines;
    std::size_t piece = 0;
    for (std::size_t path = 0; path < map.codepaths.pieces.size(); ++path) {
        for (std::uint32_t left = map.codepaths.pieces[path]; left > 0; --left, ++piece) {
            if (!inlined[pieces.routine[piece]] || pieces.statement[piece] == 0) continue;
            if (left == 1 && pieces.instance[piece] == 0 &&
                map.codepaths.exit[path] == Exit::leaves &&
                pieces.line[piece] != map.routines[pieces.routine[piece]].line) {
                epilogues.push_back(piece);
            } else if (pieces.instance[piece] != 0) {
                otherLines.insert(lineOf(piece));
            }
        }
    }
    for (const std::size_t epilogue : epilogues) {
        if (!otherLines.contains(lineOf(epilogue))) pieces.statement[epilogue] = 0;
    }
}

}  // namespace pca
