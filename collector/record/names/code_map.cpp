#include "collector/record/names/code_map.h"

#include <algorithm>

#include "collector/record/names/body_sources.h"
#include "collector/record/names/noise.h"
#include "collector/record/names/own_bodies.h"
#include "collector/record/names/pieces.h"
#include "common/base/error.h"

namespace pca {
namespace {

std::string_view symbolAt(std::span<const FunctionSymbol> functions, std::uint64_t entry) {
    const auto found = std::ranges::lower_bound(
        functions, entry, {}, [](const FunctionSymbol& function) { return function.range.start; });
    return found == functions.end() ? std::string_view() : found->name;
}

// It adjusts `this` and goes on to the member function, whose description it may share.
bool isThunk(std::string_view symbol) {
    return symbol.starts_with("_ZTh") || symbol.starts_with("_ZTv") || symbol.starts_with("_ZTc");
}

void addBody(CodeMap& map, Body code, BodySource source, std::string_view symbol,
             const Callees& callees) {
    if (code.refusal) {
        code.blocks = {
            {.count = static_cast<std::uint32_t>(code.instructions.size()), .exit = Exit::leaves}};
    }
    const bool isPart = symbol.find(".part.") != std::string_view::npos;
    const bool generated =
        source.instances.front().generated || isThunk(symbol) || source.rows.empty();
    map.bodies.entry.push_back(FileAddress{code.entry()});
    map.bodies.routine.push_back(source.instances.front().routine);
    map.bodies.generated.push_back(isPart ? splitOff : static_cast<std::uint8_t>(generated));
    map.bodies.codepaths.push_back(code.blocks.size());

    const PlacedBody body(code, std::move(source.rows), std::move(source.instances),
                          source.dialect);
    const Noise noise = findNoise(body, callees);
    for (std::size_t index = 0; index < code.blocks.size(); ++index) {
        const Block& block = code.blocks[index];
        map.codepaths.address.push_back(FileAddress{code.startOf(block)});
        map.codepaths.exit.push_back(block.exit);
        map.codepaths.target.push_back(FileAddress{block.target});
        map.codepaths.noise.push_back(noise.blocks[index] ? 1 : 0);
        map.codepaths.noisyBranch.push_back(noise.branches[index] ? 1 : 0);
    }
    addPieces(body, noise, !isPart && !generated, map.pieces, map.codepaths.pieces);
}

}  // namespace

CodeMap buildCodeMap(const std::shared_ptr<const ElfFile>& file, const NamingOptions& options) {
    const std::vector<BodyExtent> extents = findBodies(file, options);
    if (extents.empty()) return {};
    const NameSources files = findNameSources(*file, true, options.debugDirectory);
    const std::vector<FunctionSymbol> functions =
        findFunctionSymbols(*file, files.describing(*file));
    const Callees callees(*file, functions);
    std::vector<Body> bodies = buildFlowGraphs(*file, extents);

    CodeMap map;
    try {
        BodySources sources(*file, files.describing(*file));
        for (const std::size_t index : sources.readingOrder(extents)) {
            if (bodies[index].instructions.empty()) continue;
            addBody(map, std::move(bodies[index]), sources.read(extents[index]),
                    symbolAt(functions, extents[index].front().start), callees);
        }
        map.modules = sources.modules();
        map.routines = sources.routines();
    } catch (const Error&) {
        return {};  // the file was overwritten
    }
    dropEpiloguesOfInlinedRoutines(map);
    return map;
}

}  // namespace pca
