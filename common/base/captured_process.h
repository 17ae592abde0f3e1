// A child process whose output is wanted whole, once it has ended.
#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

#include "common/base/descriptor.h"

namespace pca {

struct ProcessCall {
    std::vector<std::string> words;          // the first is looked for in PATH
    std::string directory{};                 // empty for this process's
    std::vector<std::string> environment{};  // NAME=VALUE, added to this process's
};

class CapturedProcess {
public:
    explicit CapturedProcess(const ProcessCall& call);  // throws Error
    CapturedProcess(const CapturedProcess&) = delete;
    CapturedProcess& operator=(const CapturedProcess&) = delete;
    ~CapturedProcess();  // ends it

    int descriptor() const { return ending_.get(); }  // readable once it has ended

    // Waits for its end. If it failed, throws Error with what it wrote to standard error.
    std::string output();

private:
    std::string name_;
    Descriptor output_;
    Descriptor errors_;
    Descriptor ending_;
    pid_t pid_ = 0;  // 0 once it has been waited for
};

}  // namespace pca
