// A request's amounts by stack, as whole numbers in the datafile's units. A stack ends at the frame
// that it is charged to, so another tool's own amounts are those of the report.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "analyzer/query/scan.h"

namespace pca {

// Rounds a series of amounts so that their sum is the rounded sum.
class Rounding {
public:
    std::uint64_t next(double amount);

private:
    double exact_ = 0;
    std::uint64_t given_ = 0;
};

class ChargedStacks {
public:
    struct Stack {
        std::array<Item, 3> context{};  // by contexts()
        Node node = 0;
        std::vector<std::uint64_t> amounts;  // by series
    };

    // `format` is for messages. Throws as makeChart does, also for a metric that does not add up.
    ChargedStacks(const Model& model, const Request& request, std::string_view format);

    const Plan& plan() const { return plan_; }
    Selection& selection() { return selection_; }
    // The request's viewpoints that are no places, such as thread.
    const std::vector<Viewpoint>& contexts() const { return contexts_; }
    // By context, and then in depth-first order.
    const std::vector<Stack>& stacks() const { return stacks_; }
    std::vector<std::string> warnings() const;
    // For a format that spells out each stack, and so grows with the square of their depth.
    void requireFewFrames() const;  // throws Error

private:
    Plan plan_;
    Selection selection_{plan_};
    std::vector<Viewpoint> contexts_;
    std::vector<Stack> stacks_;
};

// "microseconds", "nanoseconds", "bytes" or "count".
std::string_view storedUnitOf(const Series& series);

}  // namespace pca
