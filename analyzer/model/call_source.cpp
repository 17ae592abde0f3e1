#include "analyzer/model/call_source.h"

#include <cstring>

#include "common/catalog/system_calls.h"

namespace pca {

void CallSource::renumber(SystemCalls& calls, std::size_t run) const {
    for (std::uint32_t& thread : calls.thread) thread = runs[run].threads[thread];
    for (StackId& stack : calls.stack) stack = runs[run].stacks[stack];
    for (std::uint32_t& file : calls.transfers.file) file = files.indexOf[run][file];
}

std::string outcomeLabel(unsigned outcome) {
    if (outcome == 0) return "(no error)";
    if (outcome == outcomeOf(restartedResult)) return "(restarted)";
    if (outcome == outcomeOf(unfinishedResult)) return "(did not return)";
    const char* name = strerrorname_np(static_cast<int>(outcome));
    return name != nullptr ? name : "errno_" + std::to_string(outcome);
}

std::string serviceLabel(unsigned service) {
    return service == noService ? "(unknown service)" : systemCallName(service);
}

}  // namespace pca
