#include "analyzer/query/ranges.h"

#include <fmt/core.h>

#include <array>
#include <charconv>
#include <cmath>

#include "analyzer/query/filtering.h"
#include "analyzer/query/pattern.h"
#include "common/base/error.h"
#include "common/datafile/system_records.h"

namespace pca {
namespace {

// Beyond this a double skips whole numbers.
constexpr double largest = 0x1p53;

struct Suffix {
    std::string_view name;
    double factor;
};

std::optional<double> parseWith(std::initializer_list<Suffix> suffixes, std::string_view text) {
    for (const Suffix& suffix : suffixes) {
        if (!text.ends_with(suffix.name)) continue;
        const auto number = parseNumber(text.substr(0, text.size() - suffix.name.size()));
        if (number) return *number * suffix.factor;
    }
    return std::nullopt;
}

std::optional<double> parseSize(std::string_view text) {
    return parseWith({{"", 1}, {"k", 0x1p10}, {"K", 0x1p10}, {"M", 0x1p20}, {"G", 0x1p30}}, text);
}

std::optional<double> parseDuration(std::string_view text) {
    const auto number =
        parseWith({{"", 1e9}, {"s", 1e9}, {"ms", 1e6}, {"us", 1e3}, {"ns", 1}}, text);
    return number ? std::optional(std::round(*number)) : std::nullopt;
}

std::optional<double> parseBlock(std::string_view text) {
    const auto number = parseNumber(text);
    return number ? std::optional(*number - 1) : std::nullopt;
}

std::optional<double> parseAddress(std::string_view text) {
    const bool isHex = text.starts_with("0x");
    std::uint64_t address = 0;
    const auto [end, error] =
        std::from_chars(text.begin() + (isHex ? 2 : 0), text.end(), address, isHex ? 16 : 10);
    if (error != std::errc() || end != text.end()) return std::nullopt;
    return static_cast<double>(address) / faultPageBytes;
}

using Value = decltype(Field::value);

Value wholeValue(std::uint64_t number) {
    return static_cast<std::int64_t>(std::min(number, std::uint64_t{INT64_MAX}));
}

std::string durationText(std::uint64_t nanoseconds) {
    auto amount = static_cast<double>(nanoseconds);
    for (const char* unit : {"ns", "us", "ms"}) {
        if (amount < 999.5) return fmt::format("{:.3g} {}", amount, unit);
        amount /= 1000;
    }
    return fmt::format("{:.4g} s", amount);
}

// Bins are whole microseconds, so the last nanosecond of one is shown as its end.
std::string momentText(std::uint64_t nanoseconds) {
    std::string text =
        fmt::format("{:.6f}", static_cast<double>(nanoseconds) / fineSecondsUnit.stored);
    text.erase(text.find_last_not_of('0') + 1);
    if (text.back() == '.') text.pop_back();
    return text + " s";
}

std::string addressText(std::uint64_t page) {
    return fmt::format("{:#x}", page * faultPageBytes);
}

// All in the steps of a Scale: bytes, nanoseconds, blocks from 0, pages.
struct Notation {
    Viewpoint viewpoint;
    std::string_view endField;
    std::string_view example;
    std::optional<double> (*parse)(std::string_view);
    std::string (*spell)(std::uint64_t);  // as `parse` takes it
    Value (*valueOf)(std::uint64_t);
    std::string (*show)(std::uint64_t) = spell;
};

constexpr Notation ofSizes(Viewpoint viewpoint, std::string_view endField) {
    return {viewpoint,
            endField,
            "a size, such as 512, 4K or 64-127",
            parseSize,
            [](std::uint64_t bytes) { return std::to_string(bytes); },
            wholeValue};
}

constexpr Notation ofTimes(Viewpoint viewpoint, std::string_view endField) {
    const bool isDuration = viewpoint == Viewpoint::duration;
    return {viewpoint,
            endField,
            isDuration ? "a duration, such as 1.5, 10ms or 200us" : "a time, such as 1.5 or 200ms",
            parseDuration,
            [](std::uint64_t time) { return std::to_string(time) + "ns"; },
            [](std::uint64_t time) {
                return Value(static_cast<double>(time) / fineSecondsUnit.stored);
            },
            isDuration ? durationText : momentText};
}

constexpr auto notations = std::to_array<Notation>({
    ofSizes(Viewpoint::size, "size-end"),
    ofSizes(Viewpoint::bytes, "bytes-end"),
    ofSizes(Viewpoint::bytesSent, "bytes-sent-end"),
    ofSizes(Viewpoint::bytesReceived, "bytes-received-end"),
    ofTimes(Viewpoint::duration, "duration-end"),
    ofTimes(Viewpoint::entryTime, "entry-time-end"),
    ofTimes(Viewpoint::exitTime, "exit-time-end"),
    ofTimes(Viewpoint::sendTime, "send-time-end"),
    ofTimes(Viewpoint::receiveTime, "receive-time-end"),
    {Viewpoint::block, "block-end", "a block, such as 1 or 9-16", parseBlock,
     [](std::uint64_t block) { return std::to_string(block + 1); },
     [](std::uint64_t block) { return wholeValue(block + 1); }},
    {Viewpoint::address, "address-end", "an address, such as 0x7f3a5c000000", parseAddress,
     addressText, [](std::uint64_t page) { return Value(addressText(page)); }},
});

const Notation& notationOf(Viewpoint viewpoint) {
    return *std::ranges::find(notations, viewpoint, &Notation::viewpoint);
}

// Both ends are in it.
struct Span {
    double first = 0;
    double last = 0;

    bool holds(double value) const { return first <= value && value <= last; }
};

std::optional<Span> parseSpan(const Notation& notation, std::string_view text) {
    if (const auto one = notation.parse(text)) return Span{std::floor(*one), std::floor(*one)};
    const std::size_t dash = text.find('-', 1);
    if (dash == std::string_view::npos) return std::nullopt;
    const auto first = notation.parse(text.substr(0, dash));
    const auto last = notation.parse(text.substr(dash + 1));
    if (!first || !last) return std::nullopt;
    return Span{std::floor(*first), std::floor(*last)};
}

[[noreturn]] void refuse(const Filter& filter) {
    throw UsageError(fmt::format("--where {}: '{}' is not {}", spell(filter), filter.value,
                                 notationOf(filter.key).example));
}

double boundOf(const Filter& filter) {
    if (const auto number = notationOf(filter.key).parse(filter.value)) return *number;
    refuse(filter);
}

// The values that hold, taking != as if it were =.
Span spanOf(const Filter& filter) {
    if (filter.comparison == Comparison::less) return {0, std::ceil(boundOf(filter)) - 1};
    if (filter.comparison == Comparison::greater) return {std::floor(boundOf(filter)) + 1, largest};
    if (const auto span = parseSpan(notationOf(filter.key), filter.value)) return *span;
    if (filter.value.starts_with('(')) return {0, -1};  // a named row
    refuse(filter);
}

Key rangeKey(const Notation& notation, std::uint64_t first, std::uint64_t last) {
    const auto both = [&](const auto& text, const char* dash) {
        return first == last ? text(first) : text(first) + dash + text(last);
    };
    return makeKey(notation.viewpoint,
                   both(notation.show, notation.show == notation.spell ? "-" : " - "), "",
                   {{infoOf(notation.viewpoint).name, notation.valueOf(first)},
                    {notation.endField, notation.valueOf(last)}},
                   both(notation.spell, "-"));
}

}  // namespace

bool hasRanges(Viewpoint viewpoint) {
    return std::ranges::count(notations, viewpoint, &Notation::viewpoint) > 0;
}

bool isMoment(Viewpoint viewpoint) {
    return hasRanges(viewpoint) && notationOf(viewpoint).show == momentText;
}

Cuts cutsFor(Viewpoint viewpoint, const Request& request) {
    const std::vector<Filter> filters = filtersOn(viewpoint, request);
    Cuts cuts;
    if (filters.empty() || !hasRanges(viewpoint)) return cuts;
    cuts.at = {0};
    for (const Filter& filter : filters) {
        const Span span = spanOf(filter);
        for (const double cut : {span.first, span.last + 1}) {
            if (cut > 0 && cut < largest) cuts.at.insert(static_cast<std::uint64_t>(cut));
        }
    }
    if (notationOf(viewpoint).parse == parseSize || viewpoint == Viewpoint::duration) {
        // Those are cut anyway, and without them a zoom needs nothing loaded anew.
        std::erase_if(cuts.at, [](std::uint64_t cut) { return (cut & (cut - 1)) == 0; });
        return cuts;
    }

    const FilterRule rule(filters, [](const Filter& lower, const Filter& upper) {
        return boundOf(lower) < boundOf(upper);
    });
    std::swap(cuts.lowest, cuts.highest);
    for (auto cut = cuts.at.begin(); cut != cuts.at.end(); ++cut) {
        const auto first = static_cast<double>(*cut);
        if (!rule.passes([&](const Filter& one) { return spanOf(one).holds(first); })) continue;
        cuts.lowest = std::min(cuts.lowest, *cut);
        cuts.highest = std::next(cut) == cuts.at.end() ? Cuts().highest : *std::next(cut) - 1;
    }
    return cuts;
}

Dimension rangeDimension(const Attribute& attribute) {
    const Notation& notation = notationOf(attribute.viewpoint);
    const Scale& scale = attribute.scale.value();
    const Item named = attribute.labels.size();
    const auto number = [&scale, named](Item item) {
        return item < named ? std::nan("") : static_cast<double>(scale.first(item - named));
    };

    Dimension dimension;
    dimension.size = named + scale.size();
    dimension.fieldNames = {infoOf(attribute.viewpoint).name, notation.endField};
    dimension.describe = [&, named, names = dimension.fieldNames](Item item) {
        if (item >= named)
            return rangeKey(notation, scale.first(item - named), scale.last(item - named));
        const std::string& label = attribute.labels[item];
        return makeKey(attribute.viewpoint, label, "", {{names[0], label}, {names[1], {}}}, label);
    };
    dimension.matches = [&, named, number](Item item, const std::string& pattern) {
        if (item < named) return matchesName(pattern, attribute.labels[item]);
        const std::optional<Span> span = parseSpan(notation, pattern);
        return span && span->holds(number(item));
    };
    dimension.number = number;
    dimension.bound = boundOf;
    return dimension;
}

}  // namespace pca
