#include "common/motif/detached_process.h"

#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>

#include "common/base/error.h"
#include "common/base/installation.h"

namespace pca {
namespace {

// An exception must not unwind into the copy of the window that the fork made.
[[noreturn]] void becomeDetached(const std::function<void()>& work,
                                 std::vector<int> kept) noexcept {
    setsid();
    std::ranges::sort(kept);
    int first = STDERR_FILENO + 1;
    for (const int descriptor : kept) {
        for (; first < descriptor; ++first) close(first);
        first = descriptor + 1;
    }
    closefrom(first);
    work();
    _exit(0);
}

}  // namespace

void detach(const std::function<void()>& work, std::vector<int> kept) {
    const pid_t between = fork();
    if (between < 0) throwSystemError("starting a process");
    if (between == 0) {
        const pid_t detached = fork();
        if (detached == 0) becomeDetached(work, std::move(kept));
        _exit(detached < 0 ? errno : 0);
    }
    int status = 0;
    waitpid(between, &status, 0);
    errno = WEXITSTATUS(status);
    if (errno != 0) throwSystemError("starting a process");
}

void execute(std::vector<std::string> words) {
    std::vector<char*> pointers;
    for (std::string& word : words) pointers.push_back(word.data());
    pointers.push_back(nullptr);
    execv(pointers.front(), pointers.data());
}

void openSiblingWindow(const std::string& program, const std::string& display,
                       const std::vector<std::string>& arguments, const std::string& directory) {
    std::vector<std::string> words{siblingProgram(program), "-display", display};
    words.insert(words.end(), arguments.begin(), arguments.end());
    detach([&] {
        std::error_code gone;
        std::filesystem::current_path(directory, gone);
        execute(words);
    });
}

}  // namespace pca
