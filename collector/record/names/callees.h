// The run-time routines whose calls betray code that the compiler wrote for its own ends.
#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>

#include "collector/patch/flow_graph.h"
#include "common/image/function_symbols.h"

namespace pca {

enum class Callee : std::uint8_t {
    ordinary,
    neverReturns,
    resumesUnwinding,  // or gives it up; it never returns either
    beginsCatch,
    failsCheck,    // one that the compiler added; it never returns
    servesCheck,   // the same, but the program goes on
    guardsStatic,  // lets one thread initialise a local static
    destructor,
};

class Callees {
public:
    Callees(const ElfFile& image, std::span<const FunctionSymbol> functions);

    // `ordinary` also if the block ends in no call.
    Callee of(const Body& body, const Block& block) const;

private:
    Callee at(std::uint64_t address) const;

    std::unordered_map<std::uint64_t, Callee> known_;  // routines, their stubs and their slots
};

}  // namespace pca
