// The viewpoints of MPI calls and messages, as attributes.
#include "analyzer/query/mpi_facts.h"
#include "analyzer/query/ranges.h"
#include "analyzer/query/readings.h"
#include "common/base/counted.h"

namespace pca {
namespace {

using enum Viewpoint;

// Round bins over the part of the runs that the viewpoint's own filters let through.
Scale momentsOf(const Plan& plan, const Cuts& cuts) {
    Microseconds length = std::max<Microseconds>(plan.request.leastDuration, 1);
    for (const ProfiledRun& run : plan.profile->runs) length = std::max(length, run.lastFact);
    const Microseconds end = std::min({length, cuts.highest / 1000, endOfTime / 2000}) + 1;
    const Microseconds start = std::min(cuts.lowest / 1000, end);
    const Microseconds width = roundWidthFor(end - start, usualBinsOf(plan.request));
    std::vector<std::uint64_t> starts;
    for (Microseconds bin = start / width; bin <= end / width + 1; ++bin)
        starts.push_back(bin * width * 1000);
    return {std::move(starts), cuts};
}

std::vector<std::uint32_t> numbersIn(const MpiTrace& trace, std::uint32_t Shape::*member) {
    std::vector<std::uint32_t> numbers;
    for (const MessageStrip& strip : trace.messages) {
        for (const Shape& shape : strip.shapes) numbers.push_back(shape.*member);
    }
    std::ranges::sort(numbers);
    numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
    if (member != &Shape::tag) std::erase(numbers, noRank);
    return numbers;
}

std::vector<std::string> namesOf(const std::vector<CommunicatorInfo>& communicators) {
    std::vector<std::string> names;
    for (const CommunicatorInfo& each : communicators) names.push_back(each.name);
    return names;
}

Attribute attributeOf(const Plan& plan, Viewpoint viewpoint) {
    const MpiTrace& trace = *plan.profile->mpi;
    Attribute attribute{viewpoint, 0, {}};
    switch (viewpoint) {
        case event: return plan.profile->facts.at(Reading::time).attribute(event);
        case function:
        case sendFunction:
        case receiveFunction: attribute.labels = trace.functions; break;
        case sendRank: attribute.numbers = numbersIn(trace, &Shape::sendRank); break;
        case receiveRank: attribute.numbers = numbersIn(trace, &Shape::receiveRank); break;
        case tag: attribute.numbers = numbersIn(trace, &Shape::tag); break;
        case communicator:
            attribute.labels = namesOf(trace.communicators);
            for (const CommunicatorInfo& each : trace.communicators)
                attribute.details.push_back(each.size == 0 ? "" : counted(each.size, "rank"));
            break;
        default: {
            const Cuts cuts = cutsFor(viewpoint, plan.request);
            attribute.scale =
                isMoment(viewpoint) ? momentsOf(plan, cuts) : Scale::inPowersOfTwo(cuts);
            if (isOfTimes(viewpoint)) attribute.labels = {"(unmatched)"};
        }
    }
    return attribute;
}

}  // namespace

std::shared_ptr<const Facts> describeTrace(const Plan& plan, const Series& series) {
    const auto facts = std::make_shared<Facts>();
    for (const ViewpointInfo& info : viewpoints()) {
        if (info.basis != Basis::attribute || !uses(plan.request, info.id)) continue;
        Attribute& attribute = facts->attributes.emplace_back(attributeOf(plan, info.id));
        attribute.column = facts->codeCounts.size();
        facts->codeCounts.push_back(attribute.labels.size() +
                                    (attribute.scale ? attribute.scale->size() : 0) +
                                    (attribute.numbers ? attribute.numbers->size() + 1 : 0));
    }
    const Metric& metric = *series.metric;
    Measure& measure = facts->measures.emplace_back();
    measure.column = foldedValue;
    measure.real = true;
    if (metric.isStatistic()) measure.divisor = foldedCount;
    if (metric.isPicked()) measure.claims = foldedClaim;

    const MpiTrace& trace = *plan.profile->mpi;
    if (metric.unit.name == "function") facts->valueNames = trace.functions;
    if (metric.unit.name == "communicator") facts->valueNames = namesOf(trace.communicators);
    return facts;
}

bool isOfTimes(Viewpoint viewpoint) {
    return viewpoint == duration || isMoment(viewpoint);
}

std::uint32_t codeOf(const Attribute& attribute, const Shape& shape) {
    const auto placeOf = [&](std::uint32_t number) -> std::uint32_t {
        const std::vector<std::uint32_t>& numbers = attribute.numbers.value();
        return std::ranges::lower_bound(numbers, number) - numbers.begin();
    };
    switch (attribute.viewpoint) {
        case function:
        case sendFunction: return shape.function;
        case receiveFunction: return shape.receiveFunction;
        case sendRank: return placeOf(shape.sendRank);
        case receiveRank: return placeOf(shape.receiveRank);
        case tag: return placeOf(shape.tag);
        case communicator: return shape.communicator;
        case bytes:
        case bytesSent: return attribute.scale.value().rangeOf(shape.bytesSent);
        case bytesReceived: return attribute.scale.value().rangeOf(shape.bytesReceived);
        default: return 0;
    }
}

std::uint32_t codeOf(const Attribute& attribute, const Shape& shape, const Stretch& stretch) {
    const Viewpoint viewpoint = attribute.viewpoint;
    const bool isStart = viewpoint == entryTime || viewpoint == sendTime;
    if ((!shape.isSent() && viewpoint != receiveTime) || (!shape.isReceived() && !isStart))
        return 0;
    const Nanoseconds time = viewpoint != duration
                                 ? stretch.start + (isStart ? 0 : stretch.duration)
                             : shape.count > 1 ? stretch.duration / shape.count
                                               : stretch.duration;
    return 1 + attribute.scale.value().rangeOf(time);
}

}  // namespace pca
