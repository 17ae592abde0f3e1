#include "analyzer/query/mpi_amounts.h"

#include <array>

#include "common/catalog/row_named.h"

namespace pca {
namespace {

using Number = std::uint64_t;
constexpr Number none = noRank;

enum class Needed : std::uint8_t { nothing, measured, call, sent, received, both };

struct Rule {
    std::string_view name;
    Needed needs{};
    Quantity quantity = Quantity::constant;
    // Names count from 1, so that 0 can be a row without any.
    Number (*numberOf)(const Shape&, Number rank) = nullptr;
};

template <auto Member, Number First = 0>
Number memberOf(const Shape& shape, Number /*rank*/) {
    return First + shape.*Member;
}

Number one(const Shape& /*shape*/, Number /*rank*/) {
    return 1;
}

using enum Quantity;
constexpr auto rules = std::to_array<Rule>({
    {"time", Needed::both, Quantity::time},
    {"work", Needed::measured, work},
    {"idleness", Needed::call, idleness},
    {"imbalance", Needed::call, idleness},
    {"caused-wait", Needed::nothing, causedWait},
    {"duration", Needed::both, duration},
    {"entry-time", Needed::measured, start},
    {"send-time", Needed::sent, start},
    {"exit-time", Needed::measured, end},
    {"receive-time", Needed::received, end},
    {"calls", Needed::call, constant, one},
    {"messages", Needed::nothing, constant, one},
    {"bytes-sent", Needed::call, constant, memberOf<&Shape::bytesSent>},
    {"bytes-received", Needed::call, constant, memberOf<&Shape::bytesReceived>},
    {"bytes", Needed::nothing, constant, memberOf<&Shape::bytesSent>},
    {"rank", Needed::measured, constant, [](const Shape&, Number rank) { return rank; }},
    {"function", Needed::measured, constant, memberOf<&Shape::function, 1>},
    {"send-function", Needed::nothing, constant, memberOf<&Shape::function, 1>},
    {"receive-function", Needed::nothing, constant, memberOf<&Shape::receiveFunction, 1>},
    {"communicator", Needed::nothing, constant, memberOf<&Shape::communicator, 1>},
    {"send-rank", Needed::nothing, constant, memberOf<&Shape::sendRank>},
    {"receive-rank", Needed::nothing, constant, memberOf<&Shape::receiveRank>},
    {"tag", Needed::nothing, constant, memberOf<&Shape::tag>},
});

bool meets(const Shape& shape, Needed needs) {
    const bool isMeasured = shape.function != unmeasuredFunction;
    switch (needs) {
        case Needed::measured: return isMeasured;
        case Needed::call: return shape.function >= firstMpiFunction;
        case Needed::sent: return shape.isSent();
        case Needed::received: return shape.isReceived();
        case Needed::both: return isMeasured && shape.isSent() && shape.isReceived();
        default: return true;
    }
}

}  // namespace

Quantity quantityOf(std::string_view metric) {
    return rowNamed(rules, metric, "metric").quantity;
}

std::vector<ShapeAmount> amountsOf(std::string_view metric, const std::vector<Shape>& shapes,
                                   std::uint32_t rank) {
    const Rule& rule = rowNamed(rules, metric, "metric");
    const bool isOfRanks = metric.ends_with("rank");
    std::vector<ShapeAmount> amounts;
    for (const Shape& shape : shapes) {
        const Number number = rule.numberOf == nullptr ? 0 : rule.numberOf(shape, rank);
        amounts.push_back({meets(shape, rule.needs) && !(isOfRanks && number == none),
                           static_cast<double>(number)});
    }
    return amounts;
}

}  // namespace pca
