// What is read of a program's image: its unwind rules, and its code as flow graphs.

#include <fcntl.h>

#include "collector/agent/unwind_rule.h"
#include "collector/patch/flow_graph.h"
#include "collector/patch/frame_index.h"
#include "common/base/check.h"
#include "common/image/function_symbols.h"
#include "tests/fuzz/target.h"
#include "tests/support/paths.h"

namespace pca::test {
namespace {

std::vector<std::string> seedPrograms() {
    return {buildPath("fuzzed/seed-pie"), buildPath("fuzzed/seed-no-pie")};
}

// ---- A piece is an .eh_frame.

std::vector<Pieces> unwindSeeds(const Scratch& /*scratch*/) {
    std::vector<Pieces> seeds;
    for (const std::string& path : seedPrograms()) {
        const ElfFile file(Descriptor::open(path, O_RDONLY), path);
        const auto bytes = file.bytes(file.section(".eh_frame").value());
        seeds.push_back({{bytes.begin(), bytes.end()}});
    }
    return seeds;
}

// The copy is of exactly the size, so that ASan sees a read beyond it.
void findRules(const Pieces& pieces, Dice& dice, const Scratch& /*scratch*/) {
    if (pieces.empty()) return;
    const std::vector<char> memory(pieces.front().begin(), pieces.front().end());
    const std::uint64_t base = agent::addressOf(memory.data());
    const agent::Range all{base, base + memory.size()};
    for (std::int32_t offset = -4; offset <= std::ssize(memory); offset += 4) {
        const auto description = agent::readFrameDescription(all, base + offset);
        if (!description) continue;
        const agent::Range code = description->code;
        const agent::FrameIndexEntry entry{static_cast<std::int32_t>(code.start - base), offset};
        for (const std::uint64_t pc : {code.start + dice.below(code.size()), code.end - 1}) {
            const agent::UnwindRule rule = agent::findUnwindRule({all, {&entry, 1}, base}, pc);
            check(rule.kind <= agent::UnwindRule::Kind::outermost, "a rule is of a known kind");
        }
    }
}

// ---- A piece is an ELF file.

std::vector<Pieces> flowSeeds(const Scratch& /*scratch*/) {
    std::vector<Pieces> seeds;
    for (const std::string& path : seedPrograms()) seeds.push_back({readFile(path)});
    return seeds;
}

// Now and then a function is taken for the cold part of an earlier one.
std::vector<BodyExtent> extentsIn(const ElfFile& file, Dice& dice) {
    std::vector<BodyExtent> extents;
    std::uint64_t end = 0;
    for (const FunctionSymbol& symbol : findFunctionSymbols(file, file)) {
        const agent::Range part{symbol.range.start, symbol.range.end};
        if (part.start < end || part.end <= part.start) continue;
        end = part.end;
        (!extents.empty() && dice.oneIn(4) ? dice.among(extents) : extents.emplace_back())
            .push_back(part);
    }
    return extents;
}

void buildGraphs(const Pieces& pieces, Dice& dice, const Scratch& scratch) {
    if (pieces.empty()) return;
    const std::string path = scratch.write("image", pieces.front());
    const ElfFile file(Descriptor::open(path, O_RDONLY), path);
    const FrameIndex frames(file);
    for (const Body& body : buildFlowGraphs(file, extentsIn(file, dice))) {
        frames.around(body.entry());
        check(body.blocks.empty() == body.refusal.has_value(), "a body has blocks or a refusal");
        std::size_t next = 0;
        for (const Block& block : body.blocks) {
            check(block.count > 0 && block.first >= next, "blocks are in order, and not empty");
            next = block.first + block.count;
            check(next <= body.instructions.size() && body.holds(body.lastOf(block).end() - 1),
                  "a block lies in its body");
        }
    }
}

}  // namespace

const FuzzTarget unwindTarget{"unwind", unwindSeeds, mutateInPlace, findRules};
const FuzzTarget flowTarget{"flow", flowSeeds, mutateInPlace, buildGraphs};

}  // namespace pca::test
