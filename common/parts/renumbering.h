// Gives the records of one part after another the ids and the times of a single run. Images and
// stacks that the parts have in common become one, so a thousand ranks take little more than one.
#pragma once

#include <map>
#include <set>
#include <unordered_map>

#include "common/datafile/frame_kinds.h"

namespace pca {

class Renumbering {
public:
    // `shift` is added to the part's times.
    void beginPart(Nanoseconds shift);

    // Each is false if nothing is left of the record.
    bool apply(Roster& roster);
    bool apply(Stacks& stacks);
    bool apply(TimeSlices& slices);
    bool apply(Probes& probes);
    bool apply(Counts& counts);
    bool apply(Calls& calls);
    bool apply(SystemCalls& calls);
    bool apply(Files& files);
    bool apply(Regions& regions);
    bool apply(PageFaults& faults);
    bool apply(Switches& switches);
    bool apply(Tasks& tasks);
    bool apply(Ranks& ranks);
    static bool apply(Communicators& /*communicators*/) { return true; }
    bool apply(MpiCalls& calls);

    // Of all the times so far.
    Microseconds latest() const { return latest_; }

private:
    // 0 stays 0. Any other is given the next one when it is first met.
    class Ids {
    public:
        void beginPart() { known_.clear(); }
        void operator()(std::uint32_t& id);
        void operator()(std::vector<std::uint32_t>& column);

    private:
        std::unordered_map<std::uint32_t, std::uint32_t> known_;
        std::uint32_t last_ = 0;
    };

    struct Node {
        StackId parent;
        std::uint32_t image;
        FileAddress address;

        auto operator<=>(const Node&) const = default;
    };

    std::uint32_t imageOf(std::uint32_t id) const;
    StackId stackOf(StackId id) const;
    void renumber(std::vector<StackId>& stacks) const;
    void shift(Microseconds& time);
    void shiftEach(std::vector<Microseconds>& times);
    void shiftEachExactly(std::vector<Nanoseconds>& times);

    Nanoseconds shift_ = 0;
    Microseconds latest_ = 0;
    Ids processes_, threads_, files_, regions_;

    std::map<std::pair<ImageKey, std::string>, std::uint32_t> images_;
    std::set<std::uint32_t> probed_;
    std::set<std::pair<std::string, std::string>> omissions_;
    std::map<Node, StackId> nodes_;

    std::unordered_map<std::uint32_t, std::uint32_t> partsImages_;
    std::vector<StackId> partsStacks_;
};

}  // namespace pca
