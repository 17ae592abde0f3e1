#include "analyzer/model/gauge.h"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace pca {
namespace {

using Codepath = CountedCode::Codepath;
using Piece = CountedCode::Piece;
using PartOf = std::vector<std::uint32_t>;  // by codepath; empty if parts are not told apart

// What a counter adds to the times that its codepath was left by its call, jump or taken branch.
std::int64_t exitsOf(const Counter& counter) {
    if (counter.what == Counted::entries) return 0;
    return counter.what == Counted::executions ? counter.count : -counter.count;
}

// A conditional jump to another routine is a tail call too.
bool makesCall(const CountedCode& code, const Codepath& codepath) {
    const bool calls = codepath.exit == Exit::call || codepath.exit == Exit::tailCall;
    if (!calls && codepath.exit != Exit::branch) return false;
    const std::uint32_t callee = code.bodyAt(codepath.target);
    if (callee == noIndex) return calls;
    return !code.bodies[callee].isSplitOff && (calls || callee != codepath.body);
}

class CodeGauge : public Gauge {
public:
    explicit CodeGauge(const CountedCode& counted, PartOf parts = {})
        : code(counted), partOf(std::move(parts)) {}

protected:
    Site siteIn(std::uint32_t codepath, const Piece& piece) const {
        Site site = code.siteOf(piece);
        if (!partOf.empty()) site.part = partOf[codepath];
        site.address = code.codepaths[codepath].address;
        return site;
    }
    Site entrySite(std::uint32_t body) const {
        return code.siteOf(code.pieces[code.bodies[body].opening]);
    }

    const CountedCode& code;
    PartOf partOf;
};

class EntryGauge : public CodeGauge {
public:
    using CodeGauge::CodeGauge;
    std::size_t slots() const override { return code.bodies.size(); }
    void weigh(const Counter& counter, SlotSums& sums) const override {
        if (counter.what == Counted::entries) sums[counter.index] += counter.count;
    }
    Site siteOf(Slot slot) const override { return entrySite(slot); }
};

// A slot for each codepath that calls a counted body, and then one for each body's other entries.
class CallerGauge : public CodeGauge {
public:
    explicit CallerGauge(const CountedCode& counted) : CodeGauge(counted) {
        for (const Codepath& codepath : code.codepaths) {
            const std::uint32_t body =
                makesCall(code, codepath) ? code.bodyAt(codepath.target) : noIndex;
            const bool isCounted = body != noIndex && code.bodies[body].probing <= Probing::entries;
            callee_.push_back(isCounted ? body : noIndex);
        }
    }
    std::size_t slots() const override { return callee_.size() + code.bodies.size(); }

    void weigh(const Counter& counter, SlotSums& sums) const override {
        if (counter.what == Counted::entries) {
            sums[callee_.size() + counter.index] += counter.count;
        } else if (callee_[counter.index] != noIndex) {
            sums[counter.index] += exitsOf(counter);
        }
    }

    // A thread that was killed on its way into a routine has a call without an entry.
    void correct(SlotSums& totals) override {
        for (std::size_t i = 0, count = totals.touched().size(); i < count; ++i) {
            const Slot slot = totals.touched()[i];
            if (slot >= callee_.size()) continue;
            std::int64_t& unexplained = totals[callee_.size() + callee_[slot]];
            totals[slot] = std::min(totals[slot], unexplained);
            unexplained -= totals[slot];
        }
    }

    void correctStep(SlotSums& step) override { correct(step); }

    Site siteOf(Slot slot) const override {
        return entrySite(slot < callee_.size() ? callee_[slot] : slot - callee_.size());
    }
    std::optional<Site> callerOf(Slot slot) const override {
        if (slot >= callee_.size()) return std::nullopt;
        return code.siteOf(code.exitOf(code.codepaths[slot]));
    }

private:
    std::vector<std::uint32_t> callee_;  // by codepath
};

class CallsMadeGauge : public CodeGauge {
public:
    using CodeGauge::CodeGauge;
    std::size_t slots() const override { return code.codepaths.size(); }
    void weigh(const Counter& counter, SlotSums& sums) const override {
        if (counter.what != Counted::entries && makesCall(code, code.codepaths[counter.index])) {
            sums[counter.index] += exitsOf(counter);
        }
    }
    Site siteOf(Slot slot) const override {
        return siteIn(slot, code.exitOf(code.codepaths[slot]));
    }
};

class CodepathGauge : public CodeGauge {
public:
    using CodeGauge::CodeGauge;
    std::size_t slots() const override { return code.codepaths.size(); }
    void weigh(const Counter& counter, SlotSums& sums) const override {
        if (counter.what == Counted::executions) sums[counter.index] += counter.count;
    }
    Site siteOf(Slot slot) const override {
        return siteIn(slot, code.homeOf(code.codepaths[slot]));
    }
    void forEachPoint(std::uint32_t body, const PointVisitor& visit) const override {
        const IndexRange range = code.bodies[body].codepaths;
        for (Slot slot = range.first; slot < range.end; ++slot) {
            const Codepath& codepath = code.codepaths[slot];
            if (!codepath.noise && code.homeOf(codepath).line > 0) visit(slot, true);
        }
    }
};

// Two slots for each codepath: taken, and not.
class BranchGauge : public CodeGauge {
public:
    using CodeGauge::CodeGauge;
    std::size_t slots() const override { return 2 * code.codepaths.size(); }
    void weigh(const Counter& counter, SlotSums& sums) const override {
        if (counter.what == Counted::entries || partOf[counter.index] == 0) return;
        sums[2 * counter.index] += exitsOf(counter);
        if (counter.what == Counted::fallThrough) sums[2 * counter.index + 1] += counter.count;
    }
    Site siteOf(Slot slot) const override {
        Site site = siteIn(slot / 2, code.exitOf(code.codepaths[slot / 2]));
        site.part += slot % 2;
        return site;
    }
    void forEachPoint(std::uint32_t body, const PointVisitor& visit) const override {
        const IndexRange range = code.bodies[body].codepaths;
        for (Slot slot = 2 * range.first; slot < 2 * range.end; ++slot) {
            if (partOf[slot / 2] != 0) visit(slot, true);
        }
    }
};

class InstructionGauge : public CodeGauge {
public:
    using CodeGauge::CodeGauge;
    std::size_t slots() const override { return code.pieces.size(); }
    void weigh(const Counter& counter, SlotSums& sums) const override {
        if (counter.what != Counted::executions && counter.what != Counted::brokenOff) return;
        const std::int64_t count = exitsOf(counter);
        const IndexRange range = code.codepaths[counter.index].pieces;
        std::uint32_t before = counter.instructions;  // the break
        for (Slot slot = range.first; slot < range.end; ++slot) {
            const std::uint32_t done = std::min(before, code.pieces[slot].instructions);
            before -= done;
            sums[slot] += count * (code.pieces[slot].instructions - done);
        }
    }
    Site siteOf(Slot slot) const override {
        const auto owner = std::partition_point(
            code.codepaths.begin(), code.codepaths.end(),
            [&](const Codepath& codepath) { return codepath.pieces.end <= slot; });
        return siteIn(owner - code.codepaths.begin(), code.pieces[slot]);
    }
};

// The times that each statement began. A body's opening piece has its entries.
class StatementGauge : public CodeGauge {
public:
    using CodeGauge::CodeGauge;
    std::size_t slots() const override { return code.pieces.size(); }
    void weigh(const Counter& counter, SlotSums& sums) const override {
        if (counter.what == Counted::entries) {
            const CountedCode::Body& body = code.bodies[counter.index];
            if (code.pieces[body.opening].statement && countsEntriesOf(body))
                sums[body.opening] += counter.count;
        }
        if (counter.what != Counted::executions && counter.what != Counted::brokenOff) return;
        const IndexRange range = code.codepaths[counter.index].pieces;
        std::uint64_t start = 0;
        for (Slot slot = range.first; slot < range.end; ++slot) {
            // The statement in which it broke off did begin.
            const bool applies =
                counter.what == Counted::executions || start > counter.instructions;
            if (applies && code.pieces[slot].statement) sums[slot] += exitsOf(counter);
            start += code.pieces[slot].instructions;
        }
    }
    Site siteOf(Slot slot) const override { return code.siteOf(code.pieces[slot]); }

protected:
    virtual bool countsEntriesOf(const CountedCode::Body& body) const = 0;

    void forEachStatement(const CountedCode::Body& body, const auto& visit) const {
        if (code.pieces[body.opening].statement) visit(body.opening, true);
        for (std::uint32_t i = body.codepaths.first; i < body.codepaths.end; ++i) {
            const Codepath& codepath = code.codepaths[i];
            for (Slot slot = codepath.pieces.first; slot < codepath.pieces.end; ++slot) {
                if (code.pieces[slot].statement) visit(slot, !codepath.noise);
            }
        }
    }
};

// In each copy of a routine, the statement of a line that began most often counts for the line.
class LineGauge : public StatementGauge {
public:
    using StatementGauge::StatementGauge;

    void correct(SlotSums& totals) override {
        if (leader_.empty()) leader_.assign(slots(), noIndex);
        if (largest_.empty()) largest_.assign(slots(), noIndex);
        for (const Slot slot : totals.touched()) {
            if (totals.at(slot) == 0) continue;
            if (leader_[slot] == noIndex) groupBodyOf(slot);
            Slot& largest = largest_[leader_[slot]];
            Slot lesser = slot;
            if (largest == noIndex || totals.at(slot) > totals.at(largest))
                std::swap(largest, lesser);
            if (lesser != noIndex) totals[lesser] = SlotSums::countedElsewhere;
        }
        for (const Slot slot : totals.touched()) {
            if (leader_[slot] != noIndex) largest_[leader_[slot]] = noIndex;
        }
    }
    void forEachPoint(std::uint32_t body, const PointVisitor& visit) const override {
        forEachStatement(code.bodies[body], visit);
    }

private:
    bool countsEntriesOf(const CountedCode::Body& body) const override {
        return body.probing != Probing::entries;
    }

    void groupBodyOf(Slot member) {
        const IndexRange range = std::partition_point(code.bodies.begin(), code.bodies.end(),
                                                      [&](const CountedCode::Body& body) {
                                                          return body.pieces.end <= member;
                                                      })
                                     ->pieces;
        const auto lineOf = [&](Slot slot) {
            const Piece& piece = code.pieces[slot];
            return std::pair(positionOf(piece.module, piece.line),
                             std::uint64_t{piece.routine} << 32U | piece.instance);
        };
        std::vector<Slot> order(range.end - range.first);
        std::iota(order.begin(), order.end(), range.first);
        std::sort(order.begin(), order.end(),
                  [&](Slot a, Slot b) { return lineOf(a) < lineOf(b); });
        Slot leader = order.front();
        for (const Slot slot : order) {
            if (lineOf(slot) != lineOf(leader)) leader = slot;
            leader_[slot] = leader;
        }
    }

    std::vector<Slot> leader_;   // one piece for all those of a line in one copy
    std::vector<Slot> largest_;  // by leader
};

// A routine has run if it was entered, or if a statement of an inlined copy began.
class RoutineGauge : public StatementGauge {
public:
    explicit RoutineGauge(const CountedCode& counted)
        : StatementGauge(counted), isOpening_(code.pieces.size()) {
        for (const CountedCode::Body& body : code.bodies) isOpening_[body.opening] = true;
    }

    void correct(SlotSums& totals) override {
        for (const Slot slot : totals.touched()) {
            if (totals.at(slot) > 0 && !isOpening_[slot]) totals[slot] = SlotSums::countedElsewhere;
        }
    }
    void forEachPoint(std::uint32_t index, const PointVisitor& visit) const override {
        const CountedCode::Body& body = code.bodies[index];
        const std::uint32_t outermost = code.pieces[body.opening].routine;
        forEachStatement(body, [&](Slot slot, bool makesPoint) {
            const bool isInlined = code.pieces[slot].routine != outermost;
            // A thread that a fork made is inside routines that it never entered.
            if (isInlined ||
                (!body.generated && (isOpening_[slot] || body.probing == Probing::lines))) {
                visit(slot, makesPoint);
            }
        });
    }
    bool entriesSuffice(Slot slot) const override { return isOpening_[slot]; }

private:
    bool countsEntriesOf(const CountedCode::Body& /*body*/) const override { return true; }

    std::vector<bool> isOpening_;
};

}  // namespace

std::unique_ptr<Gauge> makeGauge(Reading reading, const Needs& needs, const CountedCode& code,
                                 CodeParts& parts) {
    const auto codepathsIfAsked = [&] {
        return needs.codepaths ? parts.codepathsOf(code) : PartOf();
    };
    switch (reading) {
        case Reading::entriesByCaller: return std::make_unique<CallerGauge>(code);
        case Reading::lineCounts:
        case Reading::linePoints: return std::make_unique<LineGauge>(code);
        case Reading::codepathCounts:
        case Reading::codepathPoints:
            return std::make_unique<CodepathGauge>(code, parts.codepathsOf(code));
        case Reading::instructions:
            return std::make_unique<InstructionGauge>(code, codepathsIfAsked());
        case Reading::callsMade: return std::make_unique<CallsMadeGauge>(code, codepathsIfAsked());
        case Reading::routinePoints: return std::make_unique<RoutineGauge>(code);
        case Reading::branchPoints:
            return std::make_unique<BranchGauge>(code, parts.branchesOf(code));
        default: return std::make_unique<EntryGauge>(code);
    }
}

}  // namespace pca
