// What entry.S offers to C++, and what it calls.
#pragma once

#include <atomic>
#include <cstdint>

#include "collector/agent/thread.h"

#pragma GCC visibility push(hidden)
namespace pca::agent {
extern "C" {

// Labels, in the order of a system call's way through the agent.
void enterAgent();
void enterByThread();
void enterPassive();
void enterActive();
void registersSaved();
void flagsSaved();
void callInstruction();
void callReturned();
void resultSaved();
[[noreturn]] void leaveAgent();  // with Thread::saved, to Thread::resume

void enterRestoringAltStack();
void returnFromWrapper();

[[noreturn]] void returnFromSignal(const Context* context);
long cloneWith(std::uint64_t service, const Arguments* arguments, Thread* child);
[[noreturn]] void exitFreeing(std::uint64_t status, std::atomic<bool>* inUse);
void setRealAltStack(const AltStack* stack);

// Where enterAgent leads, for every thread of the address space.
extern std::atomic<std::uint64_t> processEntry;

// From agent.ld.
extern const char agentStart[];
extern const char agentCodeEnd[];
extern const char agentDataStart[];
extern const char agentDataEnd[];
extern const char hooksStart[];
extern const char hooksEnd[];

void bootAgent(std::uint64_t area, std::uint64_t programEntry, std::uint64_t programStack);
void beforeCall();
void afterCall();
[[noreturn]] void startChild(Thread* child);
}
}  // namespace pca::agent
#pragma GCC visibility pop
