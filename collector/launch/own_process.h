// The collector shares a little with the program that it starts. This keeps that from showing.
#pragma once

#include <string>

namespace pca {

// Before anything is opened: a closed standard stream stays closed for the program, and must not
// become the datafile for us.
void fillClosedStreams();

// A shell sets $_ to the command that it runs, which would have been the program.
void giveShellsVariableTo(const std::string& program);

// The rest are for after the program's process has been created.

// So that when the program closes one, whoever is at the other end finds out. Standard error stays.
void dropInheritedDescriptors();

// The collector holds a descriptor for each exec that is alive, and for each image.
void raiseDescriptorLimit();

// A flood of calls fills and frees megabytes many times a second. Taking them from the kernel anew
// each time would cost as much as recording the calls.
void keepFreedMemory();

// The program waits while the collector's threads wait for a processor. From Linux 6.12, a thread
// that asks for short turns gets its next one sooner. Threads started later inherit that.
void askForPromptWakeUps();

}  // namespace pca
