// `pca scorep`, with real Environment Modules and stand-ins for Score-P.
#include <cppunit/extensions/HelperMacros.h>

#include <csignal>
#include <filesystem>

#include "tests/support/assertions.h"
#include "tests/support/paths.h"
#include "tests/support/recording.h"
#include "tests/support/scorep_stand_in.h"
#include "tests/support/slurm_cluster.h"

namespace pca::test {
namespace {

Command scorep(const Scratch& scratch, Words words) {
    words.insert(words.begin(), {pcaPath(), "scorep"});
    return {
        .words = words, .directory = scratch.path(), .environment = {{"PATH", "/usr/bin:/bin"}}};
}

// A line for each installation.
std::string listed(Command command) {
    command.words.insert(command.words.end(), {"--format", "json"});
    std::string lines;
    for (const Json& found : Json::parse(outputOf(command))["installations"].items()) {
        lines += std::filesystem::path(found["prefix"].text()).filename();
        for (const char* key : {"version", "papi", "unwinding", "usable", "module"})
            lines += '|' + found[key].text();
        lines += '\n';
    }
    return lines;
}

std::string buildApp(const Scratch& scratch) {
    std::string prefix = installScorep(scratch, "score p");
    writeApp(scratch);
    assertStatus(0, run(scorep(scratch, {"build", "--prefix", prefix, "./app"})));
    return prefix;
}

}  // namespace

class ScorepTest : public CppUnit::TestFixture {
    CPPUNIT_TEST_SUITE(ScorepTest);
    CPPUNIT_TEST(isFoundInPathAndUnderPrefixes);
    CPPUNIT_TEST(isFoundInModules);
    CPPUNIT_TEST(whatIsAbsentIsSaid);
    CPPUNIT_TEST(buildInstrumentsButNotWhileConfiguring);
    CPPUNIT_TEST(runsAreImportedAndTheirFilesKept);
    CPPUNIT_TEST(runWithoutResultSaysWhy);
    CPPUNIT_TEST(jobLoadsTheModuleAndImportsOnce);
    CPPUNIT_TEST_SUITE_END();

    void isFoundInPathAndUnderPrefixes() {
        const Scratch scratch;
        const std::string a = installScorep(scratch, "a");
        const std::string b = installScorep(scratch, "b", {"8.4", "", "openmpi3", true, false});
        const std::string c = installScorep(scratch, "c", {"6.0", "intel", "intel3"});
        scratch.writeScript("broken/bin/scorep-info", "#!/bin/sh\necho no libotf2 >&2; exit 127\n");
        Command command =
            scorep(scratch, {"list", "--compiler", "gcc", "--mpi", "openmpi", "--prefix", b + '/',
                             "--prefix", "c/bin", "--prefix", "broken", "--prefix", b});
        command.environment["PATH"] = a + "/bin:" + c + "/bin";
        CPPUNIT_ASSERT_EQUAL(std::string("b|8.4|true|false|possibly usable|\n"
                                         "c|6.0|false|true|not usable|\n"
                                         "broken||false|false|not usable|\n"
                                         "a|7.1|false|true|usable|\n"),
                             listed(command));
        const std::string table = outputOf(command);
        assertContains(table, "its compiler is intel, not gcc");
        assertContains(table, "no libotf2");
    }

    void isFoundInModules() {
        const Scratch scratch;
        const auto provide = [&](const std::string& module, const std::string& name,
                                 const ScorepBuild& build) {
            writeModule(scratch, module,
                        "conflict scorep\nprepend-path PATH " +
                            installScorep(scratch, name, build) + "/bin");
        };
        provide("scorep/7.1", "old", {});
        provide("scorep/8.4", "new", {"8.4", "gcc", "mpich3"});
        provide("mpi/openmpi-x86_64", "fedora", {"8.1", "", "openmpi"});
        writeModule(scratch, "scorep/.version", "set ModulesVersion 7.1");
        writeModule(scratch, "Score-P/9.0", "prereq no-such-compiler");
        writeModule(scratch, "gcc/12", "puts stderr {not to be loaded}");
        Command command =
            scorep(scratch, {"list", "--modules", "--compiler", "gcc", "--mpi", "openmpi"});
        command.environment.merge(withModulesOf(scratch));
        CPPUNIT_ASSERT_EQUAL(
            std::string("fedora|8.1|false|true|possibly usable|mpi/openmpi-x86_64\n"
                        "old|7.1|false|true|usable|scorep/7.1\n"
                        "new|8.4|false|true|not usable|scorep/8.4\n"),
            listed(command));

        const Outcome loaded = run(launched(
            command, {"bash", "-c",
                      R"(. $MODULESHOME/init/bash; module load scorep/7.1; exec "$@")", "bash"}));
        assertContains(loaded.output, "--module scorep/8.4");
        assertContains(loaded.errors, "Score-P/9.0 cannot be loaded");
        assertContains(loaded.errors, "no-such-compiler");
    }

    void whatIsAbsentIsSaid() {
        const Scratch scratch;
        Command command = scorep(scratch, {"list", "--modules"});
        command.environment["MODULESHOME"] = scratch.path();
        CPPUNIT_ASSERT_EQUAL(std::string(), listed(command));
        assertContains(
            run(command).errors,
            "There is no Score-P in PATH.\npca: There is neither Environment Modules nor Lmod");
        command.environment = withModulesOf(scratch);
        assertContains(run(command).errors, "No environment module provides Score-P");

        assertContains(run(scorep(scratch, {"list", "--prefix", "."})).errors,
                       "no bin/scorep-info");
        assertStatus(2, run(scorep(scratch, {"list", "--mpi", "lam"})));
        const Outcome measured = run(scorep(scratch, {"run", "true"}));
        assertStatus(1, measured);
        assertContains(measured.errors, "there is no Score-P in PATH");
        CPPUNIT_ASSERT(std::filesystem::is_empty(scratch.path()));
    }

    void buildInstrumentsButNotWhileConfiguring() {
        const Scratch scratch;
        const std::string prefix = installScorep(scratch, "scorep");
        writeApp(scratch);
        const auto build = [&](Words words) {
            words.insert(words.begin(), {"build", "--prefix", prefix, "./app"});
            return run(scorep(scratch, words));
        };
        assertContains(build({"--build", "make"}).errors, "./app is not instrumented");
        assertStatus(1, run(scorep(scratch, {"check", "./app"})));
        assertContains(build({"--build", "exit 4"}).errors, "status 4");
        assertStatus(0, build({"--configure", "$CC -o probe app.c"}));
        assertStatus(0, run(scorep(scratch, {"check", "./app"})));
        assertContains(run(scorep(scratch, {"check", "./probe"})).output, "is not instrumented");
        assertContains(run(scorep(scratch, {"check", prefix + "/finish"})).output,
                       "only a run shows");
    }

    void runsAreImportedAndTheirFilesKept() {
        const Scratch scratch;
        const std::string prefix = buildApp(scratch);
        const Outcome first = run(
            scorep(scratch, {"run", "--prefix", prefix, "--name", "all", "./app", "a b", "$c"}));
        assertStatus(0, first);
        CPPUNIT_ASSERT_EQUAL(std::string("[a b][$c]\n"), first.output);
        assertContains(first.errors, "48MB");
        const std::string filter = scratch.path("app.scorep/1/initial_scorep.filter");
        assertContains(first.errors, "--filter " + filter);
        assertNear("step", 2, 1e-6, Report(scratch.path("app.pca")).value({{"routine", "step"}}));

        scratch.writeScript("mpirun", "#!/bin/sh\necho \"$1 $2\"; shift 2; exec env -i \"$@\"\n");
        const Outcome second = run(scorep(
            scratch, {"run", "--prefix", prefix, "--trace", "--filter", filter, "--memory", "26M",
                      "--ranks", "2", "--threads", "3", "--launcher", "./mpirun", "./app", "'\n"}));
        CPPUNIT_ASSERT_EQUAL(std::string("-n 2\n['\n]\n"), second.output);
        const std::string variables = readFile(scratch.path("app.scorep/2/experiment/variables"));
        for (const std::string& variable :
             Words{"SCOREP_ENABLE_TRACING=true", "SCOREP_FILTERING_FILE=" + filter,
                   "SCOREP_TOTAL_MEMORY=26M", "OMP_NUM_THREADS=3"}) {
            assertContains(variables, variable + '\n');
        }
        assertContains(readFile(scratch.path("app.scorep/1/experiment/variables")),
                       "TRACING=false");
        const std::vector<Json> runs = runsOf(scratch.path("app.pca"));
        CPPUNIT_ASSERT_EQUAL(std::size_t{2}, runs.size());
        CPPUNIT_ASSERT_EQUAL(std::string("all"), runs[0]["name"].text());
        CPPUNIT_ASSERT_EQUAL(std::string("scorep-2"), runs[1]["name"].text());

        const std::string own = scratch.write(
            "own.filter", "SCOREP_REGION_NAMES_BEGIN EXCLUDE gone SCOREP_REGION_NAMES_END");
        outputOf(scorep(scratch, {"run", "--prefix", prefix, "--filter", own, "./app"}));
        const std::string proposed = readFile(scratch.path("app.scorep/3/initial_scorep.filter"));
        assertContains(proposed, "EXCLUDE gone");
        assertContains(proposed, "EXCLUDE step");

        scratch.write("notes.txt", "not a datafile");
        const Outcome refused =
            run(scorep(scratch, {"run", "--prefix", prefix, "-o", "notes.txt", "./app"}));
        assertStatus(125, refused);
        assertContains(refused.errors, "kept in " + scratch.path("notes.txt.scorep/1/experiment"));
    }

    void runWithoutResultSaysWhy() {
        const Scratch scratch;
        const std::string prefix = installScorep(scratch, "scorep");
        const Outcome plain = run(scorep(scratch, {"run", "--prefix", prefix, "true"}));
        assertStatus(125, plain);
        assertContains(plain.errors, "true is not instrumented");
        assertStatus(127, run(scorep(scratch, {"run", "--prefix", prefix, "./none"})));
        assertStatus(2, run(scorep(scratch, {"run", "--prefix", prefix, "--nodes", "2", "true"})));

        Process waiting(
            scorep(scratch, {"run", "--prefix", prefix, "sh", "-c", "echo up; exec sleep 100"}));
        waiting.awaitOutput("up");
        waiting.signal(SIGTERM);
        assertStatus(128 + SIGTERM, waiting.wait());
        CPPUNIT_ASSERT_EQUAL(
            1L, std::distance(std::filesystem::directory_iterator(scratch.path()), {}));
    }

    void jobLoadsTheModuleAndImportsOnce() {
        const Submitter user;
        const Scratch& scratch = user.directory();
        writeModule(scratch, "scorep/7.1",
                    "setenv SITE loaded\nprepend-path PATH {" + buildApp(scratch) + "/bin}");
        Command command = user.pca({"scorep", "run", "--submit", "--module", "scorep/7.1",
                                    "--ranks", "2", "./app", "$a b"});
        command.environment.merge(withModulesOf(scratch));
        const Json job = user.await(std::to_string(std::stol(outputOf(command))), "COMPLETED");
        assertContains(readFile(job["output"].text()), "[$a b]\n[$a b]\n");
        assertContains(readFile(scratch.path("app.scorep/1/experiment/variables")), "SITE=loaded");
        CPPUNIT_ASSERT_EQUAL(std::size_t{1}, runsOf(job["datafile"].text()).size());
    }
};

CPPUNIT_TEST_SUITE_REGISTRATION(ScorepTest);

}  // namespace pca::test
