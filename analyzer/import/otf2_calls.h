// Gathers the MPI calls of one process of a trace, with their messages and collectives. Its threads
// are read one after another.
#pragma once

#include <optional>

#include "analyzer/import/otf2_definitions.h"

namespace pca {

class TracedCalls {
public:
    TracedCalls(const TraceDefinitions& definitions, const TraceDefinitions::Process& process,
                RunDraft& run);

    void beginThread(std::uint32_t thread);
    bool isInCall() const { return isInCall_; }
    void beginCall(const std::string& function, Nanoseconds time, StackId caller);
    void endCall(Nanoseconds time);

    // The rest belong to the call under way.
    using Request = std::optional<std::uint64_t>;  // none for what blocks
    struct Message {
        std::uint32_t peer = 0;  // in the communicator
        OTF2_CommRef communicator = 0;
        std::uint32_t tag = 0;
        std::uint64_t bytes = 0;
    };
    struct Collective {
        OTF2_CollectiveOp operation = 0;
        OTF2_CommRef communicator = 0;
        std::uint32_t root = 0;
        std::uint64_t bytesSent = 0;
        std::uint64_t bytesReceived = 0;
    };
    void send(const Message& message, Request request);
    void completeSend(std::uint64_t request);
    void post(std::uint64_t request);  // a receive or a collective
    void cancel(std::uint64_t request) { pending_.erase(request); }
    void receive(const Message& message, Request request);
    void complete(const Collective& collective, Request request);

    // Returns whether there were any.
    bool finish();

private:
    struct Posting {
        std::uint64_t order = 0;
        Nanoseconds start = 0;  // of the call
        std::optional<Message> sent{};
    };
    struct Joined {
        CommunicatorKey key{};
        const TraceDefinitions::Group* peers = nullptr;
        bool isInter = false;
        std::uint32_t index = noIndex;  // in the calls that are gathered now
        std::uint64_t collectives = 0;
    };

    Posting postNow();
    Posting postingOf(Request request);
    Joined& join(OTF2_CommRef id);
    std::uint32_t worldRank(const Joined& communicator, std::uint32_t rank) const;
    void addEnd(MessageEnd end, const Message& message, const Posting& posting);
    void flush();

    const TraceDefinitions& definitions_;
    const TraceDefinitions::Process& process_;
    RunDraft& run_;

    std::uint32_t thread_ = 0;
    std::uint64_t threadsBegun_ = 0;
    std::uint64_t lastOrder_ = 0;
    bool isInCall_ = false;
    bool hadCalls_ = false;
    std::unordered_map<std::uint64_t, Posting> pending_;  // by request
    std::unordered_map<OTF2_CommRef, Joined> joined_;
    Communicators named_;

    MpiCalls calls_;
    std::unordered_map<std::string, std::uint32_t> functions_;
    std::vector<std::pair<std::uint64_t, Joined*>> postings_;  // by collective of calls_
};

}  // namespace pca
