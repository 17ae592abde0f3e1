// The viewpoints whose rows are single numbers: ranks and tags.
#include <algorithm>
#include <cmath>

#include "analyzer/query/dimension.h"
#include "analyzer/query/pattern.h"

namespace pca {
namespace {

// "3", or a range such as "0-15".
bool isWithin(double number, std::string_view pattern) {
    const std::size_t dash = pattern.find('-', 1);
    const std::optional<double> first = parseNumber(pattern.substr(0, dash));
    const auto last =
        dash == std::string_view::npos ? first : parseNumber(pattern.substr(dash + 1));
    return first && last && *first <= number && number <= *last;
}

}  // namespace

Dimension numberDimension(Viewpoint viewpoint, std::vector<std::uint32_t> numbers) {
    const auto shared = std::make_shared<const std::vector<std::uint32_t>>(std::move(numbers));
    const std::string_view name = infoOf(viewpoint).name;
    const auto labelOf = [shared](Item item) {
        return item < shared->size() ? std::to_string((*shared)[item]) : "(no rank)";
    };
    Dimension dimension;
    dimension.size = shared->size() + (viewpoint == Viewpoint::tag ? 0 : 1);
    dimension.fieldNames = {name};
    dimension.number = [shared](Item item) {
        return item < shared->size() ? (*shared)[item] : std::nan("");
    };
    dimension.describe = [=](Item item) {
        Field field{name, labelOf(item)};
        if (item < shared->size()) field.value = std::int64_t{(*shared)[item]};
        return makeKey(viewpoint, labelOf(item), "", {field}, labelOf(item));
    };
    dimension.matches = [labelOf, number = dimension.number](Item item,
                                                             const std::string& pattern) {
        return isWithin(number(item), pattern) || matchesName(pattern, labelOf(item));
    };
    return dimension;
}

Dimension rankDimension(const Profile& profile) {
    std::vector<std::uint32_t> ranks;
    for (const ProfiledProcess& process : profile.processes) {
        if (process.rank.rank != noRank) ranks.push_back(process.rank.rank);
    }
    std::ranges::sort(ranks);
    ranks.erase(std::unique(ranks.begin(), ranks.end()), ranks.end());
    Dimension dimension = numberDimension(Viewpoint::rank, ranks);
    for (const ProfiledThread& thread : profile.threads) {
        const std::uint32_t rank = profile.processes[thread.process].rank.rank;
        dimension.itemOf.push_back(std::ranges::lower_bound(ranks, rank) - ranks.begin());
    }
    return dimension;
}

}  // namespace pca
