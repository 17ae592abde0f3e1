#include <algorithm>
#include <cstring>

#include "common/datafile/column_archive.h"
#include "tests/fuzz/target.h"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" std::size_t LLVMFuzzerMutate(char* data, std::size_t size, std::size_t room);

namespace pca::test {
namespace {

// From the `opener` at or after a random place, up to and with the next `closer`.
std::string_view stretchOf(std::string_view text, char opener, char closer, Dice& dice) {
    text.remove_prefix(std::min(text.find(opener, dice.below(text.size())), text.size()));
    return text.substr(0, std::min(text.find(closer, 1), text.size()) + 1);
}

// An element with all that it holds, unless a namesake is in it.
std::string_view elementOf(std::string_view text, Dice& dice) {
    const std::string_view tag = stretchOf(text, '<', '>', dice);
    if (tag.size() < 3 || tag.ends_with("/>")) return tag;
    const std::string closer = "</" + std::string(tag.substr(1, tag.find_first_of(" >") - 1)) + ">";
    text.remove_prefix(tag.data() - text.data());
    const std::size_t end = text.find(closer);
    return end == std::string_view::npos ? tag : text.substr(0, end + closer.size());
}

void changeNumber(std::string& text, Dice& dice) {
    constexpr const char* digits = "0123456789";
    const std::size_t start = text.find_first_of(digits, dice.below(text.size()));
    if (start == std::string::npos) return;
    text.replace(start, text.find_first_not_of(digits, start) - start,
                 std::to_string(dice.number(std::strtoull(&text[start], nullptr, 10))));
}

}  // namespace

std::uint64_t Dice::number(std::uint64_t old) {
    constexpr unsigned edges[] = {7, 8, 15, 16, 22, 24, 31, 32, 32, 44, 53, 56, 62, 63, 63};
    switch (below(7)) {
        case 0: return 0;
        case 1: return below(12);
        case 2: return old + below(5) - 2;
        case 3: return ~std::uint64_t{0} - below(3);
        case 4: return old << below(24);
        case 5: return std::uint64_t{1} << below(64);
        default: return (std::uint64_t{1} << among(edges)) - below(3);
    }
}

std::string joinPieces(const Pieces& pieces) {
    ArchiveOutput archive;
    for (const std::string& piece : pieces) archive.put(piece);
    return archive.bytes();
}

Pieces splitPieces(std::string_view bytes) {
    Pieces pieces;
    ArchiveInput archive{std::string(bytes)};
    while (std::optional<std::string> piece = archive.take()) pieces.push_back(std::move(*piece));
    return pieces;
}

void mutateBytes(std::string& bytes, Dice& dice) {
    const std::size_t size = bytes.size();
    bytes.resize(size + 1 + dice.below(32));
    bytes.resize(LLVMFuzzerMutate(bytes.data(), size, bytes.size()));
}

void mutateInPlace(std::string& bytes, Dice& dice) {
    const std::size_t width = std::size_t{1} << dice.below(4);
    if (bytes.size() < width) return;
    char* place = &bytes[dice.below(bytes.size() - width + 1) & (dice.oneIn(2) ? -width : ~0UL)];
    std::uint64_t number = 0;
    std::memcpy(&number, place, width);
    number = dice.oneIn(2) ? dice.number(number) : dice.below(UINT32_MAX);
    std::memcpy(place, &number, width);
}

void mutateText(std::string& text, Dice& dice) {
    const auto chosen = [&](std::size_t kind) {
        return kind == 0   ? stretchOf(text, '\n', '\n', dice).substr(0, text.size() / 2)
               : kind == 1 ? stretchOf(text, '"', '"', dice)
               : kind == 2 ? stretchOf(text, '>', '<', dice)
                           : elementOf(text, dice);
    };
    const std::size_t kind = dice.below(7);
    if (kind == 4) return changeNumber(text, dice);
    if (kind > 4) return mutateBytes(text, dice);
    const std::string_view old = chosen(kind);
    const std::size_t start = old.data() - text.data();
    std::string fresh(chosen(kind));
    if (dice.oneIn(3) && kind == 3) {
        fresh.clear();
    } else if (dice.oneIn(3) && old.size() >= 2) {
        std::string inside(old.substr(1, dice.oneIn(4) ? 0 : old.size() - 2));
        if (dice.oneIn(2)) mutateBytes(inside, dice);
        fresh = old.front() + inside + old.back();
    }
    text.replace(start, dice.oneIn(3) && kind % 3 == 0 ? 0 : old.size(), fresh);
}

}  // namespace pca::test
