#include "analyzer/import/cube_types.h"

#include <fmt/core.h>

#include <map>

namespace pca {
namespace {

using enum CubeNumber::Form;
using enum Combining;

CubeType inRow(std::vector<CubeNumber> numbers) {
    CubeType type{0, std::move(numbers)};
    for (CubeNumber& number : type.numbers) {
        number.offset = type.size;
        type.size += number.size;
    }
    return type;
}

std::map<std::string, CubeType> allTypes() {
    std::map<std::string, CubeType> types{
        {"DOUBLE", inRow({{real}})},
        {"FLOAT", inRow({{real}})},
        {"MINDOUBLE", inRow({{real, 8, minimum}})},
        {"MAXDOUBLE", inRow({{real, 8, maximum}})},
        {"INTEGER", inRow({{integer}})},
        {"UNSIGNED INTEGER", inRow({{natural}})},
        {"COMPLEX", inRow({{real, 8, sum, ".real"}, {real, 8, sum, ".imaginary"}})},
        {"RATE", inRow({{real, 8, sum, ".amount"}, {real, 8, sum, ".duration"}})},
        {"TAU_ATOMIC", inRow({{natural, 4, sum, ".count"},
                              {real, 8, minimum, ".min"},
                              {real, 8, maximum, ".max"},
                              {real},
                              {real, 8, sum, ".squares"}})},
    };
    for (const std::size_t size : {1, 2, 4, 8}) {
        types[fmt::format("INT{}", 8 * size)] = inRow({{integer, size}});
        types[fmt::format("UINT{}", 8 * size)] = inRow({{natural, size}});
    }
    constexpr std::size_t longestVector = 32;
    for (std::vector<CubeNumber> numbers; numbers.size() < longestVector;) {
        numbers.push_back({real, 8, sum, fmt::format(".{}", numbers.size())});
        types[fmt::format("NDOUBLES({})", numbers.size())] = inRow(numbers);
    }
    return types;
}

}  // namespace

std::optional<CubeType> cubeTypeNamed(const std::string& name) {
    static const std::map<std::string, CubeType> types = allTypes();
    const auto found = types.find(name);
    return found == types.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace pca
