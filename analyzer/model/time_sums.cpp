#include "analyzer/model/time_sums.h"

#include <utility>

#include "analyzer/model/fact_folder.h"
#include "analyzer/model/in_parallel.h"

namespace pca {
namespace {

constexpr std::size_t leastRows = 200'000;

// The last code keeps what was sampled apart from what the clocks gave.
constexpr std::size_t codeCount = 4;
enum ValueColumn : std::uint8_t { durationValue, samplesValue, squaresValue, valueCount };
using Folder = FactFolder<codeCount, valueCount>;

void addBlock(const FactBlock& block, Folder& folder) {
    constexpr double largestSquare = 0x1p62;
    for (std::size_t i = 0; i < block.stack.size(); ++i) {
        const Microseconds duration = block.values[durationValue][i];
        const std::uint32_t samples = block.samples[i];
        if (duration == 0) continue;
        Folder::Codes codes{};
        for (std::size_t column = 0; column < block.codes.size(); ++column)
            codes[column] = block.codes[column][i];
        codes.back() = samples > 0 ? 1 : 0;
        const auto amount = static_cast<double>(duration);
        const double square = samples > 0 ? std::min(amount * amount / samples, largestSquare) : 0;
        folder.add(block.stack[i], block.thread[i], 0, codes,
                   {duration, samples, static_cast<std::uint64_t>(square)});
    }
}

}  // namespace

void addTimeSums(Facts& facts) {
    std::size_t rows = 0;
    for (const FactBlock& block : facts.blocks) rows += block.stack.size();
    if (rows < leastRows || facts.codeCounts.size() >= codeCount) return;

    const FactShape shape{false, std::vector(codeCount, true), std::vector(valueCount, true)};
    FolderPool<Folder> pool(shape);
    inParallel(facts.blocks.size(), [&](std::size_t i) {
        pool.lend(facts.blocks[i].run, [&](Folder& folder) { addBlock(facts.blocks[i], folder); });
    });
    facts.sums = std::move(pool).finish();
    for (FactBlock& block : facts.sums) {
        block.samples.assign(block.values[samplesValue].begin(), block.values[samplesValue].end());
        block.squaredWeights = std::move(block.values[squaresValue]);
        block.values.resize(1);
        block.codes.resize(facts.codeCounts.size());
    }
}

}  // namespace pca
