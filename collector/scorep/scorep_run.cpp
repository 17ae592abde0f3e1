#include "collector/scorep/scorep_run.h"

#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>

#include "collector/launch/program_file.h"

namespace pca {
namespace {

using Words = std::vector<std::string>;

void setVariables(const Words& variables) {
    for (const std::string& variable : variables) {
        const std::size_t equals = variable.find('=');
        setenv(variable.substr(0, equals).c_str(), variable.c_str() + equals + 1, 1);
    }
}

// A terminal's signals have reached the child by themselves.
int awaitChild(pid_t child, const sigset_t& held) {
    int status = 0;
    while (waitpid(child, &status, WNOHANG) == 0) {
        siginfo_t info{};
        const int signal = sigwaitinfo(&held, &info);
        if (signal > 0 && signal != SIGCHLD && info.si_code != SI_KERNEL) kill(child, signal);
    }
    return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

}  // namespace

void enter(const Scorep& scorep) {
    setVariables(scorep.environment);
}

int runInForeground(const Words& words, const Words& variables) {
    ResolvedCommand invocation = resolveCommand(words);
    sigset_t held;
    sigset_t before;
    sigemptyset(&held);
    for (const int signal : {SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM}) sigaddset(&held, signal);
    std::signal(SIGCHLD, SIG_DFL);  // if it is ignored, it never comes
    sigprocmask(SIG_BLOCK, &held, &before);
    const pid_t child = fork();
    if (child < 0) throwSystemError("starting " + words.front());
    if (child == 0) {
        sigprocmask(SIG_SETMASK, &before, nullptr);
        setVariables(variables);
        std::vector<char*> pointers;
        for (std::string& word : invocation.arguments) pointers.push_back(word.data());
        pointers.push_back(nullptr);
        execv(invocation.path.c_str(), pointers.data());
        _exit(LaunchError(words.front(), errno).status());
    }
    const int status = awaitChild(child, held);
    const timespec now{};
    while (sigtimedwait(&held, nullptr, &now) > 0) continue;  // those that ended the child
    sigprocmask(SIG_SETMASK, &before, nullptr);
    return status;
}

int runUnderScorep(const ScorepRun& run, const Experiment& experiment) {
    // A script may start several programs. Score-P then moves the earlier data aside.
    Words variables{"SCOREP_EXPERIMENT_DIRECTORY=" + experiment.data(),
                    "SCOREP_OVERWRITE_EXPERIMENT_DIRECTORY=false",
                    std::string("SCOREP_ENABLE_TRACING=") + (run.traces ? "true" : "false"),
                    std::string("SCOREP_ENABLE_PROFILING=") + (run.traces ? "false" : "true")};
    const auto add = [&](const char* name, const std::string& value) {
        if (!value.empty()) variables.push_back(name + value);
    };
    add("SCOREP_FILTERING_FILE=", run.filter);
    add("SCOREP_TOTAL_MEMORY=", run.memory);
    add("OMP_NUM_THREADS=", run.resources.threads);

    const std::string launcher = launcherOf(run.resources, false);
    if (launcher.empty()) return runInForeground(run.program, variables);
    Words words;
    // Not every launcher takes the environment to other nodes. To env, a=b is no program.
    if (run.program.front().find('=') == std::string::npos) {
        words.emplace_back("/usr/bin/env");
        words.insert(words.end(), variables.begin(), variables.end());
    }
    words.insert(words.end(), run.program.begin(), run.program.end());
    return runInForeground(underLauncher(launcher, words), variables);
}

}  // namespace pca
