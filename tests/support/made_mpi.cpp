#include "tests/support/made_mpi.h"

#include <algorithm>
#include <cmath>
#include <sstream>
#include <utility>

#include "common/datafile/writer.h"

namespace pca::test {
namespace {

struct Line {
    explicit Line(const std::string& text) {
        std::istringstream words(text);
        words >> rank >> milliseconds >> function >> stack;
        for (std::string word; words >> word;)
            settings[word.substr(0, word.find('='))] = word.substr(word.find('=') + 1);
    }

    std::uint64_t number(const std::string& name, std::uint64_t usual = 0) const {
        return settings.contains(name) ? std::stoull(settings.at(name)) : usual;
    }

    std::string rank;
    double milliseconds = 0;
    std::string function;
    std::string stack;
    std::map<std::string, std::string> settings;
};

struct Progress {
    Nanoseconds now = 0;
    std::uint64_t posted = 0;
    std::map<std::uint64_t, std::uint64_t> collectives;  // by communicator
};

std::vector<std::string> stacksOf(const std::vector<std::string>& lines) {
    std::vector<std::string> stacks;
    for (const std::string& line : lines) stacks.push_back("1 " + Line(line).stack);
    return stacks;
}

template <class Value>
std::uint32_t placeIn(std::vector<Value>& table, const Value& value) {
    if (std::ranges::count(table, value) == 0) table.push_back(value);
    return std::ranges::find(table, value) - table.begin();
}

void addTraffic(const Line& line, Progress& progress, MpiCalls& calls) {
    const std::uint32_t call = calls.thread.size() - 1;
    const std::uint64_t key = line.number("comm", 1);
    const std::uint32_t communicator = placeIn(calls.communicators, CommunicatorKey{key});
    const Nanoseconds lead = line.number("lead") * 1'000'000;
    for (const auto& [name, end] :
         {std::pair("send", MessageEnd::send), std::pair("done", MessageEnd::sendDone),
          std::pair("receive", MessageEnd::receive)}) {
        if (!line.settings.contains(name)) continue;
        MessageEnds& ends = calls.messages;
        ends.call.push_back(call);
        ends.end.push_back(end);
        ends.communicator.push_back(communicator);
        ends.peer.push_back(line.number(name));
        ends.tag.push_back(line.number("tag"));
        ends.bytes.push_back(line.number("bytes"));
        ends.order.push_back(line.number("order", progress.posted++));
        ends.lead.push_back(lead);
        if (end == MessageEnd::send) calls.bytesSent.back() += line.number("bytes");
        if (end == MessageEnd::receive) calls.bytesReceived.back() += line.number("bytes");
    }
    if (!line.settings.contains("joint")) return;
    std::vector<std::string> kinds{"all", "from-root", "to-root", "other"};
    Collectives& joint = calls.collectives;
    joint.call.push_back(call);
    joint.communicator.push_back(communicator);
    joint.ordinal.push_back(progress.collectives[key]++);
    joint.dependence.push_back(static_cast<Dependence>(placeIn(kinds, line.settings.at("joint"))));
    joint.root.push_back(line.number("root", noRank));
    joint.lead.push_back(lead);
}

void add(const Line& line, StackId stack, std::uint32_t rank, Progress& progress, MadeMpi& made) {
    const Nanoseconds duration = std::llround(line.milliseconds * 1e6);
    const Nanoseconds start = std::exchange(progress.now, progress.now + duration);
    made.run.end.wallTime = std::max(made.run.end.wallTime, progress.now / 1000);
    if (line.function == "-") {
        TimeSlices& slices = made.run.slices;
        slices.thread.push_back(rank + 1);
        slices.end.push_back(progress.now / 1000);
        slices.duration.push_back(line.number("weight", duration / 1000));
        slices.stack.push_back(stack);
        slices.state.push_back(ThreadState::user);
        slices.service.push_back(noService);
        slices.samples.push_back(line.number("samples"));
        return;
    }
    MpiCalls& calls = made.calls.at(rank);
    calls.thread.push_back(rank + 1);
    calls.start.push_back(start);
    calls.duration.push_back(duration);
    calls.calls.push_back(line.number("calls", 1));
    calls.stack.push_back(stack);
    calls.function.push_back(placeIn(calls.functions, line.function));
    calls.bytesSent.push_back(0);
    calls.bytesReceived.push_back(0);
    addTraffic(line, progress, calls);
}

}  // namespace

MadeMpi::MadeMpi(std::uint32_t size, const std::vector<std::string>& lines)
    : run(stacksOf(lines)), calls(size) {
    const std::vector<StackId> stacks = std::exchange(run.slices, {}).stack;
    run.start.queries = {"mpi", "messages", "elapsed"};
    run.end.wallTime = 0;
    run.roster.processes.clear();
    run.roster.threads.clear();
    communicators.communicators = {{CommunicatorKey{1}, "MPI_COMM_WORLD", size}};
    std::vector<Progress> progress(size);
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const Line line(lines[i]);
        for (std::uint32_t rank = 0; rank < size; ++rank) {
            if (line.rank == "*" || line.rank == std::to_string(rank))
                add(line, stacks[i], rank, progress[rank], *this);
        }
    }
    for (std::uint32_t rank = 0; rank < size; ++rank) {
        const auto pid = static_cast<std::int32_t>(100 + rank);
        run.roster.processes.push_back({rank + 1, 0, pid, "prog"});
        run.roster.threads.push_back(
            {rank + 1, rank + 1, pid, "prog", 0, progress[rank].now / 1000});
        ranks.ranks.push_back({rank + 1, WorldKey{1}, rank, size});
    }
}

void MadeMpi::appendTo(const std::string& path) const {
    run.appendTo(path);
    DatafileWriter writer(path);
    writer.append(run.id, ranks);
    writer.append(run.id, communicators);
    writer.append(run.id, pauses);
    for (const MpiCalls& record : calls) writer.append(run.id, record);
}

}  // namespace pca::test
