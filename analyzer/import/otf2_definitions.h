// The global definitions of an OTF2 trace, as far as a run needs them.
#pragma once

#include <otf2/otf2.h>

#include <cstdint>
#include <exception>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "analyzer/import/region_stacks.h"

namespace pca {

// libotf2's messages go to requireSuccess from then on, and not to the terminal.
void keepOtf2Messages();
// Throws Error, "activity: cause".
void requireSuccess(OTF2_ErrorCode code, const std::string& activity);

// The base of what libotf2 calls back, through which no exception may pass.
struct Otf2Listener {
    std::exception_ptr failure;

    OTF2_CallbackCode guard(const auto& work) noexcept {
        try {
            work();
            return OTF2_CALLBACK_SUCCESS;
        } catch (const std::exception&) {
            failure = std::current_exception();
            return OTF2_CALLBACK_INTERRUPT;
        }
    }
    void rethrow() const {
        if (failure) std::rethrow_exception(failure);
    }
};

struct TraceDefinitions {
    struct Location {
        OTF2_LocationRef id = 0;
        std::string name;
        std::uint64_t events = 0;
    };
    struct Process {
        std::string name;
        std::uint32_t rank = noRank;
        std::vector<Location> locations;
    };
    struct Group {
        bool isSelf = false;
        bool takesWorldRanks = false;        // in events
        std::vector<std::uint32_t> members;  // their ranks in the world
    };
    struct Communicator {
        std::string name;
        const Group* group = nullptr;
        const Group* otherGroup = nullptr;  // of an intercommunicator
    };
    // A frame of a stack that Score-P unwound.
    struct Context {
        OTF2_RegionRef region = 0;
        OTF2_CallingContextRef caller = 0;
        std::string file;
        std::uint32_t line = 0;
    };

    std::uint64_t ticksInSecond = 0;
    std::uint64_t firstTick = 0;
    std::int64_t unixTime = 0;  // 0 if unknown
    std::unordered_map<OTF2_StringRef, std::string> strings;
    std::unordered_map<OTF2_RegionRef, RegionStacks::Index> regions;
    std::map<OTF2_LocationGroupRef, Process> processes;
    std::unordered_map<OTF2_GroupRef, Group> groups;
    std::unordered_map<OTF2_CommRef, Communicator> communicators;
    std::unordered_map<OTF2_CallingContextRef, Context> contexts;

    // Empty if it is not defined. A very long one is cut.
    std::string text(OTF2_StringRef string) const;
};

// Gives `stacks` the regions. Throws Error.
TraceDefinitions readDefinitions(OTF2_Reader* reader, RegionStacks& stacks);

}  // namespace pca
