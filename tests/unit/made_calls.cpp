#include "tests/unit/made_calls.h"

#include <sys/sysmacros.h>

#include <utility>

#include "common/datafile/writer.h"

namespace pca::test {
namespace {

std::vector<std::string> asSlices(std::vector<std::string> stacks) {
    for (std::string& stack : stacks) stack.insert(0, "1 ");
    stacks.insert(stacks.end(), {"1 - | thread=2", "1 - | thread=3"});
    return stacks;
}

}  // namespace

MadeCalls::MadeCalls(const std::vector<std::string>& stacks)
    : run(asSlices(stacks)), ids(std::exchange(run.slices, {}).stack) {
    run.start.queries = {"services", "io", "faults", "tasks"};
    files.files = {{1, FileKind::regular, "/data/in", makedev(8, 1), 11},
                   {2, FileKind::regular, "/data/out", makedev(8, 1), 12},
                   {3, FileKind::pipe, "pipe from a to b", makedev(0, 15), 13}};
    regions.regions = {{1, RegionKind::heap, "", ""},
                       {2, RegionKind::variable, "grid", "/bin/prog"},
                       {3, RegionKind::insideCall, "", ""}};
}

void MadeCalls::add(const MadeCall& call) {
    const auto addTransfer = [&](Direction direction, std::uint32_t file) {
        Transfers& transfers = calls.transfers;
        transfers.call.push_back(calls.thread.size());
        transfers.direction.push_back(direction);
        transfers.file.push_back(file);
        transfers.bytes.push_back(call.bytes());
        transfers.offset.push_back(call.offset);
        transfers.physical.push_back(call.physical);
    };
    if (call.source != 0) addTransfer(Direction::read, call.source);
    if (call.file != 0) addTransfer(call.writes() ? Direction::write : Direction::read, call.file);
    calls.start.push_back(calls.thread.size() * 1'000'000);
    calls.thread.push_back(call.thread);
    calls.duration.push_back(call.duration);
    calls.stack.push_back(ids.at(call.stack));
    calls.service.push_back(call.service);
    calls.result.push_back(call.result);
}

void MadeCalls::addFaults(std::size_t stack, std::uint32_t region, std::uint64_t page,
                          std::uint64_t count, std::uint32_t samples, std::uint32_t thread) {
    faults.time.push_back(faults.thread.size() * 1000);
    faults.thread.push_back(thread);
    faults.stack.push_back(ids.at(stack));
    faults.region.push_back(region);
    faults.page.push_back(page);
    faults.faults.push_back(count);
    faults.major.push_back(count / 2);
    faults.samples.push_back(samples);
}

void MadeCalls::addSwitches(std::size_t stack, std::uint32_t thread, std::uint64_t voluntary,
                            std::uint64_t preempted) {
    switches.time.push_back(switches.thread.size() * 1000);
    switches.thread.push_back(thread);
    switches.stack.push_back(ids.at(stack));
    switches.service.push_back(noService);
    switches.voluntary.push_back(voluntary);
    switches.preempted.push_back(preempted);
    switches.samples.push_back(0);
}

void MadeCalls::appendTo(const std::string& path) const {
    run.appendTo(path);
    DatafileWriter writer(path);
    writer.append(run.id, calls);
    writer.append(run.id, files);
    writer.append(run.id, regions);
    writer.append(run.id, faults);
    writer.append(run.id, switches);
    writer.append(run.id, tasks);
}

}  // namespace pca::test
