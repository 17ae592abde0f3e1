// The doctor finds each obstacle that a test puts in the way, and none that is not there.
#include <cppunit/extensions/HelperMacros.h>
#include <sys/syscall.h>

#include <filesystem>

#include "tests/support/assertions.h"
#include "tests/support/json.h"
#include "tests/support/paths.h"
#include "tests/support/skip.h"
#include "tests/system/truth.h"

namespace pca::test {

class DoctorTest : public CppUnit::TestFixture {
    CPPUNIT_TEST_SUITE(DoctorTest);
    CPPUNIT_TEST(aSoundProgramOnASoundMachine);
    CPPUNIT_TEST(refusedCallsAreFoundOut);
    CPPUNIT_TEST(programsThatCannotBeMeasured);
    CPPUNIT_TEST(debugInformationIsLookedFor);
    CPPUNIT_TEST(frameTablesAndSourcesAreLookedFor);
    CPPUNIT_TEST_SUITE_END();

    Scratch scratch_;

    Command doctor(const Words& rest = {}) const {
        Command command{.words = {pcaPath(), "doctor"}, .directory = scratch_.path()};
        command.words.insert(command.words.end(), rest.begin(), rest.end());
        return command;
    }

    // "check verdict: text; cure", a line each.
    static std::string findings(Command command, int status = 0) {
        command.words.insert(command.words.end(), {"--format", "json"});
        const Outcome outcome = run(command);
        assertStatus(status, outcome);
        std::string text;
        for (const Json& row : Json::parse(outcome.output)["checks"].items()) {
            CPPUNIT_ASSERT_EQUAL(row["verdict"].text() == "ok", row["cure"].text().empty());
            text += row["check"].text() + " " + row["verdict"].text() + ": " + row["text"].text() +
                    "; " + row["cure"].text() + "\n";
        }
        return text;
    }

    void shell(const std::string& script) const {
        outputOf({.words = {"sh", "-ec", script}, .directory = scratch_.path()});
    }

    void aSoundProgramOnASoundMachine() {
        const std::string text = findings(doctor({testProgram("shares-static")}));
        for (const char* check : {"kernel", "ptrace", "memfd", "program", "debug information",
                                  "frame tables", "sources"})
            assertContains(text, check + std::string(" ok"));
        assertContains(outputOf(doctor()), "will work");
    }

    void refusedCallsAreFoundOut() {
        Command command = doctor();
        command.refusedCalls = {SYS_perf_event_open};
        command.environment = {{"XDG_CACHE_HOME", "/dev/null"}};
        const std::string limited = findings(command);
        for (const char* part : {"perf events limited", "perf_event_paranoid",
                                 "a filter is in force", "cache limited"})
            assertContains(limited, part);
        command.refusedCalls = {SYS_ptrace, SYS_memfd_create};
        const std::string broken = findings(command, 1);
        for (const char* part : {"ptrace broken", "SYS_PTRACE", "memfd broken"})
            assertContains(broken, part);
    }

    void programsThatCannotBeMeasured() {
        shell("cp /bin/true setuid; chmod u+s setuid; cp /bin/true here");
        assertContains(findings(doctor({"./setuid"}), 1), "setuid or setgid");
        assertContains(findings(doctor({"here"}), 1), "write ./here");
        assertContains(findings(doctor({scratch_.writeScript("dos", "#!/bin/sh\r\n")}), 1),
                       "carriage return");
        assertContains(findings(doctor({scratch_.writeScript("script", "#!/bin/sh\n")})),
                       "a script for /bin/sh");
        requireFile("/usr/lib32/libc.so");
        shell("echo 'int main(void) {}' | gcc -m32 -xc - -o small");
        assertContains(findings(doctor({"./small"}), 1), "32-bit");
    }

    void debugInformationIsLookedFor() {
        shell("cp " + testProgram("shares") +
              " p; objcopy --only-keep-debug p p.debug; strip -g p; strip -o bare p;"
              "objcopy --add-gnu-debuglink=p.debug p linked");
        assertContains(findings(doctor({"./bare"})), "it is stripped");
        assertContains(findings(doctor({"./p"})), "no lines");
        assertContains(findings(doctor({"./linked"})), "lines, in " + scratch_.path("p.debug"));
        std::filesystem::remove(scratch_.path("p.debug"));
        assertContains(findings(doctor({"./linked"})), "p.debug is missing");
    }

    void frameTablesAndSourcesAreLookedFor() {
        scratch_.write("a.c", "int f(void);\nint main(void) { return f(); }\n");
        scratch_.write("b.c", "int g(void) { return 0; }\n");
        scratch_.write("f.c", "int f(void) { return 0; }\n");
        shell(
            "gcc -shared -o libf.so f.c; gcc -g -fno-asynchronous-unwind-tables a.c b.c "
            "$PWD/libf.so;"
            "rm b.c; touch -d tomorrow a.c");
        const std::string text = findings(doctor({"./a.out"}));
        assertContains(text, "frame tables limited: there are none for 2 routines");
        assertContains(text, "missing: " + scratch_.path("b.c"));
        assertContains(text, "newer than the program: " + scratch_.path("a.c"));
        assertContains(text, "without lines: " + scratch_.path("libf.so"));
    }
};

CPPUNIT_TEST_SUITE_REGISTRATION(DoctorTest);

}  // namespace pca::test
