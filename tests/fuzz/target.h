// What `make fuzz` tries. An input is a list of pieces, such as frames or the members of an
// archive, which a target packs with right checksums. So mutations reach the code behind those.
//
// A target may end only by returning or with an Error. Any other exception is a find.
#pragma once

#include <cstdint>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "common/base/error.h"
#include "tests/support/scratch.h"

namespace pca::test {

using Pieces = std::vector<std::string>;

class Dice {
public:
    explicit Dice(std::uint32_t seed) : engine_(seed) {}

    std::size_t below(std::size_t count) { return count == 0 ? 0 : engine_() % count; }
    bool oneIn(std::size_t count) { return below(count) == 0; }
    decltype(auto) among(auto&& choices) { return choices[below(std::size(choices))]; }
    std::string word(const std::vector<std::string>& choices) { return among(choices); }
    // Mostly one at the edge of a type, or near `old`.
    std::uint64_t number(std::uint64_t old);

private:
    std::mt19937 engine_;
};

struct FuzzTarget {
    std::string_view name;
    std::vector<Pieces> (*seeds)(const Scratch&);
    void (*mutate)(std::string& piece, Dice&);
    // The dice belong to the input, and choose what is asked of it. The scratch is the directory.
    void (*run)(const Pieces&, Dice&, const Scratch&);
};

extern const FuzzTarget datafileTarget, envelopeTarget, cubeTarget;
extern const FuzzTarget unwindTarget, flowTarget, settingsTarget, sourceTarget;

// Each with its length before it, as an archive has its columns.
std::string joinPieces(const Pieces& pieces);
Pieces splitPieces(std::string_view bytes);

void mutateBytes(std::string& bytes, Dice& dice);
void mutateInPlace(std::string& bytes, Dice& dice);  // nothing moves
void mutateText(std::string& text, Dice& dice);      // numbers, lines and XML's elements too

// Runs a command on each query that the datafile has.
void askOfEachQuery(const std::string& datafile, Dice& dice);

void allowingError(const auto& work) {
    try {
        work();
    } catch (const Error&) {
        // A message is a right answer to bad input.
    }
}

}  // namespace pca::test
