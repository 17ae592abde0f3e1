// One reading of one image's counters. A gauge has slots, such as one for each piece of a line, and
// says what each counter adds to which of them.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "analyzer/model/code_parts.h"
#include "analyzer/model/reading.h"

namespace pca {

using Slot = std::uint32_t;

// A row of Counts, with its address resolved to a body or a codepath.
struct Counter {
    Counted what{};
    std::uint32_t index = 0;
    std::uint32_t instructions = 0;
    std::int64_t count = 0;
};

// A sum for each slot. Reading and clearing it cost only as much as was added.
class SlotSums {
public:
    // Stands for the total of a slot that ran, and whose runs another slot counts.
    static constexpr std::int64_t countedElsewhere = -1;

    explicit SlotSums(std::size_t slots) : sums_(slots), isTouched_(slots) {}

    std::int64_t& operator[](Slot slot) {
        if (isTouched_[slot] == 0) touched_.push_back(slot);
        isTouched_[slot] = 1;
        return sums_[slot];
    }
    std::int64_t at(Slot slot) const { return sums_[slot]; }
    const std::vector<Slot>& touched() const { return touched_; }

    void clear() {
        for (const Slot slot : touched_) sums_[slot] = isTouched_[slot] = 0;
        touched_.clear();
    }

private:
    std::vector<std::int64_t> sums_;
    std::vector<std::uint8_t> isTouched_;
    std::vector<Slot> touched_;
};

class Gauge {
public:
    virtual ~Gauge() = default;

    virtual std::size_t slots() const = 0;
    // May subtract.
    virtual void weigh(const Counter& counter, SlotSums& sums) const = 0;
    // What is no plain sum. It gets the totals of one thread, none of them negative.
    virtual void correct(SlotSums& /*totals*/) {}
    // The same for one snapshot, where it would otherwise show far too much.
    virtual void correctStep(SlotSums& /*step*/) {}

    virtual Site siteOf(Slot slot) const = 0;
    // For Reading::entriesByCaller: where the call is, unless no direct call explains the entries.
    virtual std::optional<Site> callerOf(Slot /*slot*/) const { return std::nullopt; }

    // For points: the slots of a body that show whether a point ran, and whether they make one.
    using PointVisitor = std::function<void(Slot, bool makesPoint)>;
    virtual void forEachPoint(std::uint32_t /*body*/, const PointVisitor& /*visit*/) const {}
    // Whether Probing::entries is enough to count the slot.
    virtual bool entriesSuffice(Slot /*slot*/) const { return false; }
};

// `code` must outlive it.
std::unique_ptr<Gauge> makeGauge(Reading reading, const Needs& needs, const CountedCode& code,
                                 CodeParts& parts);

}  // namespace pca
