// The names of x86-64 Linux's system calls, from the kernel headers that PCA was built with.
#pragma once

#include <string>

namespace pca {

// "read", or "syscall_470" for one that is newer than those headers.
std::string systemCallName(unsigned number);

}  // namespace pca
