#include "common/base/captured_process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <filesystem>

#include "common/base/error.h"

namespace pca {
namespace {

std::vector<char*> pointersTo(std::vector<std::string>& words) {
    std::vector<char*> pointers(words.size() + 1);
    std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
    return pointers;
}

std::vector<std::string> environmentWith(const std::vector<std::string>& assignments) {
    std::vector<std::string> all;
    for (char** entry = environ; *entry != nullptr; ++entry) all.emplace_back(*entry);
    for (const std::string& assignment : assignments) {
        const std::string name = assignment.substr(0, assignment.find('=') + 1);
        std::erase_if(all, [&](const std::string& entry) { return entry.starts_with(name); });
        all.push_back(assignment);
    }
    return all;
}

std::string contentsOf(const Descriptor& file) {
    lseek(file.get(), 0, SEEK_SET);
    return file.readAll();
}

}  // namespace

CapturedProcess::CapturedProcess(const ProcessCall& call)
    : name_(std::filesystem::path(call.words.front()).filename()),
      output_(memfd_create("output", MFD_CLOEXEC)),
      errors_(memfd_create("errors", MFD_CLOEXEC)) {
    std::vector<std::string> words = call.words;
    std::vector<std::string> environment = environmentWith(call.environment);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output_.get(), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, errors_.get(), STDERR_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    if (!call.directory.empty()) {
        posix_spawn_file_actions_addchdir_np(&actions, call.directory.c_str());
    }
    const int failure = posix_spawnp(&pid_, words.front().c_str(), &actions, nullptr,
                                     pointersTo(words).data(), pointersTo(environment).data());
    posix_spawn_file_actions_destroy(&actions);
    errno = failure;
    if (failure != 0) throwSystemError("starting " + name_);
    ending_ = Descriptor(static_cast<int>(syscall(SYS_pidfd_open, pid_, 0)));
}

CapturedProcess::~CapturedProcess() {
    if (pid_ == 0) return;
    kill(pid_, SIGKILL);
    waitpid(pid_, nullptr, 0);
}

std::string CapturedProcess::output() {
    int status = 0;
    waitpid(std::exchange(pid_, 0), &status, 0);
    if (status == 0) return contentsOf(output_);
    std::string message = contentsOf(errors_);
    if (message.starts_with(name_ + ": ")) message.erase(0, name_.size() + 2);
    if (message.ends_with('\n')) message.pop_back();
    throw Error(message.empty() ? name_ + " failed" : message);
}

}  // namespace pca
