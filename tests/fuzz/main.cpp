// libFuzzer's entry points. FUZZ_TARGET names the target, and FUZZ_SEEDS a directory to fill first.

#include <fmt/core.h>

#include <array>
#include <cstdlib>
#include <cstring>
#include <filesystem>

#include "common/catalog/row_named.h"
#include "tests/fuzz/target.h"

namespace pca::test {
namespace {

const FuzzTarget& target() {
    static const std::array all{datafileTarget, envelopeTarget, cubeTarget,  unwindTarget,
                                flowTarget,     settingsTarget, sourceTarget};
    const char* name = std::getenv("FUZZ_TARGET");
    return rowNamed(all, name != nullptr ? name : "", "FUZZ_TARGET");
}

const Scratch& scratch() {
    static const Scratch directory;
    return directory;
}

struct Input {
    std::uint32_t dice = 0;
    Pieces pieces;

    static Input of(const std::uint8_t* data, std::size_t size) {
        Input input;
        if (size < sizeof dice) return input;
        std::memcpy(&input.dice, data, sizeof dice);
        input.pieces = splitPieces(std::string(data + sizeof dice, data + size));
        return input;
    }

    std::string bytes() const {
        return std::string(reinterpret_cast<const char*>(&dice), sizeof dice) + joinPieces(pieces);
    }
    std::size_t copyTo(std::uint8_t* data, std::size_t room) const {
        return bytes().copy(reinterpret_cast<char*>(data), room);
    }
};

void writeSeeds(const std::string& directory) {
    constexpr int throwsOfDice = 20;
    std::uint32_t count = 0;
    for (const Pieces& seed : target().seeds(scratch())) {
        for (int i = 0; i < throwsOfDice; ++i, ++count)
            writeFile(fmt::format("{}/{}", directory, count), Input{count, seed}.bytes());
    }
}

void mutate(Input& input, Dice& dice) {
    Pieces& pieces = input.pieces;
    if (pieces.empty()) return;
    if (dice.oneIn(2)) input.dice = dice.below(UINT32_MAX);
    const auto place = [&] { return pieces.begin() + dice.below(pieces.size()); };
    switch (dice.below(30)) {
        case 0: pieces.erase(place()); break;
        case 1: pieces.push_back(*place()); break;
        case 2: std::iter_swap(place(), place()); break;
        default:
            for (std::size_t count = 1 + dice.below(6); count > 0; --count)
                target().mutate(*place(), dice);
    }
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {

int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
    if (const char* directory = std::getenv("FUZZ_SEEDS")) writeSeeds(directory);
    return 0;
}

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const Input input = Input::of(data, size);
    Dice dice(input.dice);
    // pca.xml is looked for in the current directory.
    const std::filesystem::path home = std::filesystem::current_path();
    std::filesystem::current_path(scratch().path());
    allowingError([&] { target().run(input.pieces, dice, scratch()); });
    std::filesystem::current_path(home);
    return 0;
}

std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t room,
                                    unsigned seed) {
    Input input = Input::of(data, size);
    Dice dice(seed);
    mutate(input, dice);
    return input.copyTo(data, room);
}

std::size_t LLVMFuzzerCustomCrossOver(const std::uint8_t* data, std::size_t size,
                                      const std::uint8_t* otherData, std::size_t otherSize,
                                      std::uint8_t* out, std::size_t room, unsigned seed) {
    Input input = Input::of(data, size);
    const Pieces others = Input::of(otherData, otherSize).pieces;
    Dice dice(seed);
    const std::size_t share = dice.oneIn(8) ? 1 : others.size();
    for (const std::string& piece : others) {
        if (dice.oneIn(share)) input.pieces.push_back(piece);
    }
    return input.copyTo(out, room);
}
}
// NOLINTEND(readability-identifier-naming)

}  // namespace pca::test
