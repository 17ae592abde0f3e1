#include "tests/system/hard_cases.h"

#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>

#include "common/base/error.h"
#include "tests/support/paths.h"
#include "tests/support/skip.h"
#include "tests/system/truth.h"

namespace pca::test {
namespace {

using Cases = std::vector<HardCase>;
using Prepare = decltype(HardCase::prepare);

constexpr double withoutUnwindTables = 1;

Prepare just(const Command& command) {
    return [=](const Scratch&) { return command; };
}

Prepare withTool(const Words& words) {
    return [=](const Scratch&) {
        requireTool(words[0]);
        return Command{.words = words};
    };
}

Prepare compiled(const Words& compiler, const std::string& source, const Words& arguments = {}) {
    return [=](const Scratch& scratch) {
        Command command{.words = arguments};
        command.words.insert(command.words.begin(), compile(scratch, compiler, source));
        return command;
    };
}

Prepare compiledC(const std::string& option, const std::string& source,
                  const Words& arguments = {}) {
    return [=](const BuildSite& site) {
        Words compiler = site.build.compiler(source);
        compiler.insert(compiler.end(), {"-pthread", "-D_GNU_SOURCE", option});
        return compiled(compiler, source, arguments)(site);
    };
}

// A mode of one of tests/programs. Those that load a library take it as their argument.
HardCase mode(const std::string& program, const std::string& name) {
    return {program + " " + name,
            just({.words = {testProgram(program), name, testProgram("first-plugin.so")}})};
}

void addModes(Cases& cases, const std::string& program, const Words& names) {
    for (const std::string& name : names) {
        cases.push_back(mode(program, name));
        if (program.ends_with("-static")) cases.back().builds = Builds::one;
    }
}

void addPartlyLeftOut(Cases& cases, const std::string& program, const Words& names) {
    for (const std::string& name : names)
        cases.emplace_back(mode(program, name)).mayBeLeftOut = true;
}

std::string languageSource(const std::string& name) {
    return sourcePath("tests/programs/languages/" + name);
}

void addRestrictions(Cases& cases) {
    const Words threads{testProgram("family"), "threads"};
    cases.push_back({"denied calls and no locked memory",
                     just({.words = threads,
                           .unprivileged = true,
                           .refusedCalls = {SYS_perf_event_open, SYS_personality},
                           .limits = {{RLIMIT_MEMLOCK, 0}}})});
    cases.push_back(
        {"low limits",
         just({.words = threads,
               .unprivileged = true,
               .limits = {{RLIMIT_AS, 1 << 30}, {RLIMIT_NOFILE, 64}, {RLIMIT_STACK, 1 << 20}}})});
}

// Each of these is about its own way of building.
void addToolchains(Cases& cases) {
    const std::size_t first = cases.size();
    for (const std::string variant : {"shares-static-pie", "shares-no-pie"}) {
        cases.push_back({variant, just({.words = {testProgram(variant)}})});
    }
    cases.push_back(
        {"built by clang", compiled({"clang-16", "-g", "-O2", "-pthread", "-D_GNU_SOURCE"},
                                    "family.c", {"threads"})});
    cases.push_back({"Rust", compiled({"rustc", "-g", "-O"}, "languages/names.rs")});
    cases.push_back({.name = "Go",
                     .prepare = compiled({"go", "build"}, "languages/goroutines.go"),
                     .brokenStacks = withoutUnwindTables});
    cases.push_back({.name = "node",
                     .prepare = withTool({"node", languageSource("compiled.js")}),
                     .brokenStacks = withoutUnwindTables,
                     .hasOwnCode = false});
    cases.push_back({.name = "java",
                     .prepare = withTool({"java", languageSource("Compiled.java")}),
                     .brokenStacks = withoutUnwindTables,
                     .hasOwnCode = false});
    for (std::size_t i = first; i < cases.size(); ++i) cases[i].builds = Builds::one;
}

void addLinkersAndRegisters(Cases& cases) {
    cases.push_back({"linked by gold", compiledC("-fuse-ld=gold", "family.c", {"forks"})});
    cases.push_back({"linked by lld", [](const BuildSite& site) {
                         requireTool("ld.lld");
                         return compiledC("-fuse-ld=lld", "family.c", {"forks"})(site);
                     }});
    cases.push_back({"widest vector registers", just({.words = {testProgram("vectors")}})});
}

// The leak report holds addresses and a process id, so only its summary is compared.
Command leakingUnderSanitizer(const BuildSite& site) {
    const Words words = compiledC("-fsanitize=address", "allocating.c")(site).words;
    const std::string script =
        R"("$0" leaks 2>report; status=$?; grep ^truth report >&2
           grep "SUMMARY.* 1234 byte.* leaked" report && exit $((40 + status)))";
    return {.words = {"sh", "-c", script, words[0]}, .directory = site.path()};
}

void addOtherTracers(Cases& cases) {
    // AddressSanitizer cannot be linked statically.
    cases.push_back({.name = "AddressSanitizer on a clean program",
                     .prepare = compiledC("-fsanitize=address", "allocating.c", {"frees"}),
                     .builds = Builds::dynamic});
    cases.push_back({.name = "AddressSanitizer on a leak",
                     .prepare = leakingUnderSanitizer,
                     .exitCode = 41,
                     .builds = Builds::dynamic});
    cases.push_back({.name = "gdb on a child",
                     .prepare = withTool({"gdb", "-nx", "-batch", "-ex", "break works", "-ex",
                                          "run", "-ex", "backtrace", "-ex", "finish", "--args",
                                          testProgram("family"), "works"}),
                     .mayBeLeftOut = true,
                     .hasOwnCode = false});
    cases.push_back({.name = "strace on a child",
                     .prepare = withTool({"strace", "-o", "/dev/stdout", "-e", "trace=write,exit",
                                          testProgram("family"), "works"}),
                     .mayBeLeftOut = true,
                     .hasOwnCode = false});
}

// Only root can give the copy to a second unprivileged user; for others the bit changes nothing.
Command setuidChild(const BuildSite& site) {
    const std::string copy = site.path("setuid");
    std::filesystem::copy_file(site.build.program("surroundings"), copy);
    if (geteuid() == 0 && chown(copy.c_str(), unprivilegedId - 1, -1) != 0) throwSystemError(copy);
    std::filesystem::permissions(copy, std::filesystem::perms{04755});
    return {.words = {testProgram("family"), "execs", copy, "printsUser"}, .unprivileged = true};
}

Command thirtyTwoBitChild(const BuildSite& site) {
    requireFile("/usr/lib32/libc.so");
    const Words words = compiledC("-m32", "family.c")(site).words;
    return {.words = {testProgram("family"), "execs", words[0], "threads"}};
}

Command scriptChild(const Scratch& scratch) {
    const std::string script = scratch.writeScript("script", "#!/bin/sh -e\necho $0\n\"$@\"\n");
    return {.words = {script, script, testProgram("family"), "works"}};
}

// Its loader is reached by a link that leads nowhere outside.
Command childInAnotherRoot(const Scratch& scratch) {
    const std::string loader = "lib64/ld-linux-x86-64.so.2";
    const std::string libc = "lib/x86_64-linux-gnu/libc.so.6";
    scratch.writeScript("its-own/loader", readFile(requireFile("/" + loader)));
    scratch.write(libc, readFile(requireFile("/" + libc)));
    scratch.writeScript("family", readFile(testProgram("family")));
    std::filesystem::create_directory(scratch.path("lib64"));
    std::filesystem::create_symlink("/its-own/loader", scratch.path(loader));
    if (geteuid() == 0) return {.words = {"chroot", scratch.path(), "/family", "works"}};
    if (run({{requireTool("unshare"), "-r", "true"}}).exitCode != 0) {
        skip("this user cannot make a user namespace");
    }
    return {.words = {"unshare", "-r", "--root", scratch.path(), "/family", "works"}};
}

void addOddChildren(Cases& cases) {
    cases.push_back({.name = "a child in another root",
                     .prepare = childInAnotherRoot,
                     .builds = Builds::one});  // it is about the loader
    cases.push_back({.name = "a setuid child", .prepare = setuidChild, .mayBeLeftOut = true});
    cases.push_back({.name = "a 32-bit child", .prepare = thirtyTwoBitChild, .mayBeLeftOut = true});
    cases.push_back({"a script and its child script", scriptChild});
}

void addEndings(Cases& cases) {
    const auto add = [&](const std::string& name, int exitCode, int signal) {
        cases.push_back(mode("endings", name));
        cases.back().exitCode = exitCode;
        cases.back().signal = signal;
    };
    add("exitsWith42", 42, 0);
    add("exitsFromThread", 7, 0);
    add("aborts", -1, SIGABRT);
    add("faults", -1, SIGSEGV);
    add("faultsWithSignalsBlocked", -1, SIGSEGV);
    add("faultsInThread", -1, SIGSEGV);
    add("faultsPastHandler", -1, SIGSEGV);
    add("overflowsStack", -1, SIGSEGV);
    add("hitsBreakpoint", -1, SIGTRAP);
    add("breaksPipe", -1, SIGPIPE);
    add("isTerminated", -1, SIGTERM);
    add("isKilled", -1, SIGKILL);
}

void addSurroundings(Cases& cases) {
    addModes(cases, "surroundings", {"closesAllAndForks", "closesAllAndLoads", "printsEverything"});
    addPartlyLeftOut(cases, "surroundings", {"entersSandbox"});
    cases.push_back({.name = "surroundings hidesItsMemory",
                     .prepare = just({.words = {testProgram("surroundings"), "hidesItsMemory",
                                                testProgram("first-plugin.so")},
                                      .unprivileged = true}),
                     .mayBeLeftOut = true});

    const auto add = [&](const std::string& name, const Words& launcher) {
        cases.push_back(mode("surroundings", "printsEverything"));
        cases.back().name += " with " + name;
        cases.back().launcher = launcher;
    };
    add("signals ignored", {"env", "--ignore-signal=INT,HUP,PIPE,CHLD"});
    add("signals blocked", {"env", "--block-signal"});
    add("no environment", {"env", "-i"});
    add("odd descriptors", {"sh", "-c", R"(exec "$@" <&- 7</dev/null)", "sh"});
    add("a soft limit on files", {"sh", "-c", R"(ulimit -Sn 200; exec nice "$@")", "sh"});
    cases.push_back(
        {"odd arguments", just({.words = {testProgram("surroundings"), "printsEverything", "", "--",
                                          "-o", "--help", "a b\n\x1b[31m\xff"}})});
}

void addUnwinding(Cases& cases) {
    addModes(cases, "unwinding",
             {"jumps", "swapsContexts", "cancelsThread", "backtracesInHandler", "hasSmallStacks"});
    // In the last moments of a throw, libgcc has overwritten its callers' saved registers. That is
    // about 7% of a loop that does nothing but throw.
    for (const char* name : {"rethrows", "throwsInHandler", "racesForLoaderLocks"}) {
        cases.push_back(mode("unwinding", name));
        cases.back().brokenStacks = 0.2;
        // clang has no exceptions from faults.
        if (cases.back().name.ends_with("InHandler")) cases.back().builds = Builds::gcc;
    }
}

void addHandlers(Cases& cases) {
    addModes(cases, "signals",
             {"profilesItself", "handlesTraps", "handlesAlarms", "callsUnderSignalStorm",
              "hasCpuTimer", "blocksEverySignal", "ignoresEverySignal", "hasSignalStack",
              "suspendsWithMask", "passesBadPointers"});
    addModes(cases, "signals-static", {"handlesAlarms", "hasSignalStack"});
    addModes(cases, "handlers",
             {"queuesInOrder", "obeysEveryFlag", "takesAnySignalInTurn", "editsItsContext",
              "watchesItsWrites", "survivesOverflows", "hasNoRoomForFrame", "jumpsOutOfCalls",
              "preemptsItself", "stepsItself", "numbersItsTimers"});
}

void addMemory(Cases& cases) {
    addModes(cases, "memory", {"locksItAll", "limitsItsAddressSpace", "movesItsCode"});
    cases.push_back(
        {"memory locksItAll within a limit", just({.words = {testProgram("memory"), "locksItAll"},
                                                   .unprivileged = true,
                                                   .limits = {{RLIMIT_MEMLOCK, 8 << 20}}})});
    addModes(cases, "memory", {"reservesTerabytes", "wouldLeaveSmallCore", "reloadsOften"});
    addPartlyLeftOut(cases, "memory", {"forbidsNewCode", "callsFromItsOwnCode"});
    cases.push_back(
        {.name = "a child that takes gs",
         .prepare = just({.words = {testProgram("family"), "execs", testProgram("segments")}}),
         .mayBeLeftOut = true});
}

void addSpawning(Cases& cases) {
    addModes(cases, "spawning",
             {"byVfork", "byPosixSpawn", "bySystem", "byDescriptor", "afterFailedExec", "byClone",
              "fromSecondThread", "asDaemon", "fromManyThreads", "setsUserWithThreads"});
    addPartlyLeftOut(cases, "spawning", {"signalsStartingChildren"});
    addModes(cases, "spawning-static", {"byPosixSpawn", "setsUserWithThreads"});
    addModes(cases, "family", {"mainThreadLeaves", "amongSleepingThreads"});
    addModes(
        cases, "cloning",
        {"sharesEachThing", "stopsItsChild", "forksInHandler", "execsInEveryWay",
         "passesSignalsThroughExec", "tracesItsFork", "startsContainers", "endsThreadsMidway"});
    addPartlyLeftOut(cases, "cloning", {"filtersAllThreads", "runsOutOfEverything"});
}

}  // namespace

Cases hardCases() {
    Cases cases;
    addRestrictions(cases);
    addToolchains(cases);
    addLinkersAndRegisters(cases);
    addOtherTracers(cases);
    addOddChildren(cases);
    addEndings(cases);
    addModes(cases, "waits",
             {"inEpollWait", "inSigtimedwait", "inRecv", "inSleeps", "inPipeWrite"});
    addHandlers(cases);
    addMemory(cases);
    addSpawning(cases);
    addSurroundings(cases);
    addUnwinding(cases);
    cases.push_back({"a library that forwards",
                     just({.words = {"env", "LD_PRELOAD=" + testProgram("forwarder.so"),
                                     testProgram("surroundings"), "printsUser"}})});
    cases.back().builds = Builds::dynamic;  // a static program preloads nothing
    addModes(
        cases, "stacks",
        {"underLargeFrame", "underDeepRecursion", "underRealignedFrame", "underLibraryCallback"});
    addModes(cases, "kernel_half", {"inShortCalls", "inLongCalls", "inPageFaults"});
    return cases;
}

}  // namespace pca::test
