#include "common/catalog/viewpoints.h"

#include <algorithm>
#include <array>

#include "common/catalog/row_named.h"

namespace pca {
namespace {

using enum Viewpoint;

constexpr auto table = std::to_array<ViewpointInfo>({
    {image, "image", "Image", Basis::place, false, "The executable or shared library"},
    {module, "module", "Module", Basis::place, false, "The source file"},
    {routine, "routine", "Routine", Basis::place, false, "The function or procedure"},
    {line, "line", "Line", Basis::place, false, "The line of source"},
    {codepath, "codepath", "Codepath", Basis::place, false,
     "A stretch of instructions with one way in and one way out"},
    {branch, "branch", "Branch", Basis::place, false, "Each of the two ways out of a decision"},
    {caller, "caller", "Caller", Basis::place, false, "The routine that made the call"},
    {thread, "thread", "Thread", Basis::thread, true, "Each thread on its own"},
    {process, "process", "Process", Basis::thread, true, "Each process on its own"},
    {rank, "rank", "Rank", Basis::thread, true, "The process's number in MPI_COMM_WORLD"},
    {task, "task", "Task", Basis::thread, true, "The Ada tasks or threads that share a name"},
    {taskType, "task-type", "Task type", Basis::thread, true,
     "An Ada task's type, or the routine that a thread was started in"},
    {priority, "priority", "Priority", Basis::thread, true,
     "An Ada task's priority, or a thread's with the scheduler"},
    {run, "run", "Run", Basis::thread, true, "The run of the program"},
    {Viewpoint::time, "time", "When", Basis::time, false, "Equal spans of time since the start"},
    {event, "event", "Event", Basis::attribute, false, "The latest marker that was set"},
    {state, "state", "State", Basis::attribute, true,
     "Running, waiting for a processor, or blocked"},
    {service, "service", "Service", Basis::attribute, false, "The system call that was under way"},
    {activity, "activity", "Activity", Basis::attribute, true,
     "Idle where a thread only stood by while others worked, and otherwise busy"},
    {Viewpoint::error, "error", "Error", Basis::attribute, false, "How the call failed"},
    {duration, "duration", "Duration", Basis::attribute, false,
     "How long a call or a message took, in powers of two"},
    {file, "file", "File", Basis::attribute, false, "The file, pipe, socket or terminal"},
    {Viewpoint::size, "size", "Size", Basis::attribute, false,
     "The bytes that a call moved, in powers of two"},
    {block, "block", "Block", Basis::attribute, false, "The 512 bytes of a file, counted from 1"},
    {fileKey, "file-key", "File key", Basis::attribute, false, "The device and inode of a file"},
    {address, "address", "Address", Basis::attribute, true, "The page of memory"},
    {region, "region", "Region", Basis::attribute, true,
     "The heap, a stack, a mapped file or a global variable"},
    {function, "function", "Function", Basis::attribute, true,
     "The MPI function, or Application for the time outside MPI"},
    {entryTime, "entry-time", "Entry time", Basis::attribute, true, "When a call began"},
    {exitTime, "exit-time", "Exit time", Basis::attribute, true, "When a call returned"},
    {bytesSent, "bytes-sent", "Bytes sent", Basis::attribute, true,
     "What a call sent, in powers of two"},
    {bytesReceived, "bytes-received", "Bytes received", Basis::attribute, true,
     "What a call received, in powers of two"},
    {sendRank, "send-rank", "Send rank", Basis::attribute, true, "The rank that sent a message"},
    {receiveRank, "receive-rank", "Receive rank", Basis::attribute, true,
     "The rank that a message was for"},
    {communicator, "communicator", "Communicator", Basis::attribute, true,
     "The communicator that carried a message"},
    {tag, "tag", "Tag", Basis::attribute, true, "The tag of a message"},
    {sendFunction, "send-function", "Send function", Basis::attribute, true,
     "The MPI function that began the send"},
    {receiveFunction, "receive-function", "Receive function", Basis::attribute, true,
     "The MPI function that completed the receive"},
    {sendTime, "send-time", "Send time", Basis::attribute, true, "When the send began"},
    {receiveTime, "receive-time", "Receive time", Basis::attribute, true,
     "When the receive was complete"},
    {bytes, "bytes", "Bytes", Basis::attribute, true, "The size of a message, in powers of two"},
    {stack, "stack", "Stack", Basis::place, false, "Any routine on the stack (filters only)"},
});

constexpr bool isInOrder() {
    for (std::size_t i = 0; i < table.size(); ++i) {
        if (static_cast<std::size_t>(table[i].id) != i) return false;
    }
    return true;
}
static_assert(isInOrder());

}  // namespace

std::span<const ViewpointInfo> viewpoints() {
    return table;
}

const ViewpointInfo& infoOf(Viewpoint viewpoint) {
    return table.at(static_cast<std::size_t>(viewpoint));
}

Viewpoint viewpointNamed(std::string_view name) {
    return rowNamed(table, name, "viewpoint").id;
}

}  // namespace pca
