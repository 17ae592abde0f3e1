// `pca scorep`: finding a site's Score-P, and building and measuring with it.

#include <fmt/core.h>
#include <unistd.h>

#include <filesystem>

#include "cli/cluster_text.h"
#include "cli/commands.h"
#include "cli/job_options.h"
#include "cli/terminal.h"
#include "collector/launch/program_file.h"
#include "collector/scorep/instrumentation.h"
#include "collector/scorep/scorep_run.h"
#include "common/base/captured_process.h"
#include "common/base/installation.h"
#include "common/base/shell_quote.h"
#include "common/catalog/row_named.h"

namespace pca {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

void declareChoice(CommandLine& line, ScorepChoice& choice) {
    line.option("--prefix", "DIR", "Use the Score-P installed here (default: the one in PATH)",
                [&choice](const std::string& prefix) { choice = {.prefix = prefix}; });
    line.option("--module", "NAME", "Use the Score-P of this environment module",
                [&choice](const std::string& name) { choice = {.module = name}; });
}

std::string onlyProgram(CommandLine& line) {
    const Words operands = line.parse();
    if (operands.size() != 1) throw UsageError("give one program, without its arguments");
    return operands.front();
}

int list(CommandLine& line) {
    Toolchain toolchain;
    Words prefixes;
    bool inModules = false;
    bool asJson = false;
    line.option("--compiler", "NAME", "Your program's compiler: " + namesIn(compilerChoices()),
                [&](const std::string& name) {
                    toolchain.compiler = rowNamed(compilerChoices(), name, "compiler").name;
                });
    line.option(
        "--mpi", "NAME", "Your program's MPI: " + namesIn(mpiChoices()),
        [&](const std::string& name) { toolchain.mpi = rowNamed(mpiChoices(), name, "MPI").name; });
    line.option("--prefix", "DIR", "Look here as well as in PATH; may be repeated", prefixes);
    line.flag("--modules", "Search the environment modules too", inModules);
    declareFormat(line, asJson);
    if (!line.parse().empty()) throw UsageError("a directory to look in needs --prefix before it");

    const ScorepSearch search = searchForScorep(prefixes, inModules);
    if (asJson || !search.installations.empty()) {
        writeOutput(asJson ? jsonOf(search, toolchain) : tableOf(search, toolchain));
    }
    for (const std::string& note : search.notes) writeMessage(note);
    if (search.installations.empty())
        writeMessage("'pca help finding-scorep' tells where to look.");
    return 0;
}

int check(CommandLine& line) {
    const Instrumentation found = instrumentationOf(onlyProgram(line));
    writeOutput(printable(found.sentence) + '\n');
    return found.state == Instrumentation::State::instrumented ? 0 : 1;
}

int build(CommandLine& line) {
    ScorepChoice choice;
    std::optional<std::string> configure, make;
    declareChoice(line, choice);
    line.option("--configure", "COMMAND", "Run this first, with SCOREP_WRAPPER=off", configure);
    line.option("--build", "COMMAND",
                fmt::format("What builds PROGRAM (default: {})", defaultBuildCommand), make);
    const std::string program = onlyProgram(line);

    const Scorep scorep = locateScorep(choice);
    enter(scorep);
    const Words wrappers = wrapperVariables(scorep, instrumentationOf(program).usesMpi);
    writeMessage("building with " + shellLine(wrappers));
    const auto step = [&](const std::string& command, const std::string& wrapping) {
        Words variables = wrappers;
        variables.push_back("SCOREP_WRAPPER=" + wrapping);
        if (const int status = runInForeground({"/bin/bash", "-c", command}, variables)) {
            throw Error(fmt::format("this ended with status {}: {}", status, command));
        }
    };
    if (configure) step(*configure, "off");
    step(make.value_or(defaultBuildCommand), "on");

    const Instrumentation result = instrumentationOf(program);
    if (result.state == Instrumentation::State::plain) {
        throw Error(result.sentence +
                    ". The build must compile and link it anew, with $CC, $CXX or $FC");
    }
    writeMessage(result.sentence);
    return 0;
}

void showEstimate(const Experiment& experiment, const Scorep& scorep, const ScorepRun& run) {
    try {
        experiment.score(scorep, run.filter);
    } catch (const Error& failure) {
        return writeMessage(std::string("there is no estimate for a trace: ") + failure.what());
    }
    writeMessage("for a trace of this run, scorep-score says:\n" + experiment.estimate());
    if (const std::string filter = experiment.filter(); !filter.empty()) {
        writeMessage("to leave out short and frequent routines: --filter " + shellQuote(filter));
    }
}

// `import` is the call of `pca import`, but for the experiment.
int measure(const Scorep& scorep, const ScorepRun& run, const std::string& datafile, Words import) {
    const Experiment experiment = Experiment::reserveFor(datafile);
    int status = 0;
    try {
        status = runUnderScorep(run, experiment);
    } catch (const LaunchError& failure) {
        experiment.removeIfEmpty();
        writeMessage(failure.what());
        return failure.status();
    }
    if (!experiment.hasData()) {
        experiment.removeIfEmpty();
        writeMessage(status != 0
                         ? fmt::format("Score-P wrote no result, since the program ended with "
                                       "status {}",
                                       status)
                         : "Score-P wrote no result; 'pca scorep build' instruments a program");
        return status != 0 ? status : exitCollectorFailed;
    }
    if (!run.traces) showEstimate(experiment, scorep, run);
    import.insert(import.begin() + 2, "--name=" + experiment.name());  // the user's comes later
    import.push_back(experiment.data());
    if (runInForeground(import, {}) == 0) return status;
    writeMessage("Score-P's own files are kept in " + shellQuote(experiment.data()));
    return exitCollectorFailed;
}

int run(CommandLine& line) {
    ScorepChoice choice;
    ScorepRun run;
    std::optional<std::string> output, name, comment;
    bool isJob = false;
    declareChoice(line, choice);
    line.option("-o,--output", "FILE", "The datafile to append to (default: PROGRAM.pca)", output);
    line.option("--name", "NAME", "A name for the run", name);
    line.option("--comment", "TEXT", "A description of the run", comment);
    line.flag("--trace", "Record every event, not only a profile of sums", run.traces);
    line.option("--filter", "FILE", "Leave out the routines that this Score-P filter excludes",
                [&](const std::string& path) {
                    if (access(path.c_str(), R_OK) != 0) throwSystemError(path);
                    run.filter = fs::absolute(path);
                });
    line.option("--memory", "SIZE", "Score-P's memory in each process, such as 200M",
                [&](const std::string& size) { run.memory = size; });
    line.flag("--submit", "Run it as a Slurm job", isJob);
    JobOptions job(line);
    run.program = line.parseUpToProgram();
    if (run.program.empty()) {
        throw UsageError("the program is missing: pca scorep run [OPTION]... -- PROGRAM [ARG]...");
    }
    if (!isJob) job.refuseThoseOfJobs();
    run.resources = job.resources();
    const std::string datafile =
        output.value_or(fs::path(run.program.front()).filename().string() + ".pca");

    const Scorep scorep = locateScorep(choice);
    if (const Instrumentation found = instrumentationOf(run.program.front());
        found.state == Instrumentation::State::plain) {
        writeMessage("warning: " + found.sentence);
    }
    if (isJob) {
        // Submitted again from another shell, it must find the same one.
        Words command{"scorep", "run"};
        if (choice.prefix.empty() && choice.module.empty()) {
            command.push_back("--prefix=" + scorep.prefix);
        }
        return job.submit(command, run.program, datafile);
    }
    enter(scorep);
    Words import{siblingProgram("pca"), "import", "--output=" + datafile};
    if (name) import.push_back("--name=" + *name);
    if (comment) import.push_back("--comment=" + *comment);
    return measure(scorep, run, datafile, import);
}

struct Action {
    std::string_view name;
    std::string_view operands;
    std::string_view summary;
    int (*act)(CommandLine&);
};

const std::vector<Action> actions{
    {"list", "", "List the Score-P installations, and whether they suit your program", list},
    {"check", " PROGRAM", "Tell whether a program is instrumented; if so, the status is 0", check},
    {"build", " PROGRAM", "Rebuild a program with Score-P's compiler wrappers", build},
    {"run", " [--] PROGRAM [ARG]...", "Measure with Score-P, and import the result", run}};

}  // namespace

int runScorep(CommandLine& line) {
    const std::optional<std::string> name = line.takeAction();
    if (!name) {
        line.parseUpToProgram();  // answers --help
        throw UsageError("an action is missing; choose from " + namesIn(actions));
    }
    const Action& action = rowNamed(actions, *name, "action");
    line.introduce(fmt::format("Usage: pca scorep {} [OPTION]...{}\n{}.", action.name,
                               action.operands, action.summary));
    return action.act(line);
}

}  // namespace pca
