// What `pca collect` cannot do, it says with the cause, before anything runs or changes.
#include <cppunit/extensions/HelperMacros.h>
#include <sys/syscall.h>

#include <filesystem>
#include <optional>

#include "tests/support/assertions.h"
#include "tests/support/paths.h"
#include "tests/support/recording.h"

namespace pca::test {

namespace fs = std::filesystem;

class RefusalsTest : public CppUnit::TestFixture {
    CPPUNIT_TEST_SUITE(RefusalsTest);
    CPPUNIT_TEST(missingProgram);
    CPPUNIT_TEST(missingProgramLeavesEarlierRuns);
    CPPUNIT_TEST(missingInterpreter);
    CPPUNIT_TEST(programWithoutPermission);
    CPPUNIT_TEST(datafileInMissingDirectory);
    CPPUNIT_TEST(datafileWithoutPermission);
    CPPUNIT_TEST(datafileThatIsDirectory);
    CPPUNIT_TEST(fileThatIsNoDatafile);
    CPPUNIT_TEST(wrongOptions);
    CPPUNIT_TEST(ptraceDenied);
    CPPUNIT_TEST_SUITE_END();

public:
    void setUp() override { scratch_.emplace(); }
    void tearDown() override { scratch_.reset(); }

private:
    std::map<std::string, std::string> contents() const {
        std::map<std::string, std::string> files;
        for (const fs::directory_entry& entry : fs::directory_iterator(scratch_->path())) {
            files[entry.path()] = entry.is_regular_file() ? readFile(entry.path()) : "";
        }
        return files;
    }

    void assertRefused(Command command, int status, const Words& messageParts) const {
        command.directory = scratch_->path();
        command.unprivileged = true;
        const auto before = contents();
        const Outcome outcome = run(command);
        assertStatus(status, outcome);
        CPPUNIT_ASSERT_EQUAL(std::string(), outcome.output);
        assertContains(outcome.errors, "pca: ");
        for (const std::string& part : messageParts) assertContains(outcome.errors, part);
        CPPUNIT_ASSERT_MESSAGE("a file was made or changed", before == contents());
    }

    static Command touching(const std::string& datafile, const Words& options = {}) {
        return collecting({.words = {"touch", "it-ran"}}, datafile, options);
    }

    void missingProgram() {
        assertRefused(collecting({.words = {"./absent"}}, "new.pca"), 127,
                      {"./absent", "No such file"});
        assertRefused(collecting({.words = {"absent-from-path"}}, "new.pca"), 127,
                      {"absent-from-path"});
    }

    void missingProgramLeavesEarlierRuns() {
        const std::string datafile = scratch_->path("old.pca");
        outputOf(collecting({.words = {"true"}, .unprivileged = true}, datafile));
        assertRefused(collecting({.words = {"./absent"}}, datafile), 127, {"./absent"});
    }

    void missingInterpreter() {
        scratch_->writeScript("script", "#!/absent/interpreter\n");
        assertRefused(collecting({.words = {"./script"}}, "new.pca"), 127, {"./script"});
    }

    void programWithoutPermission() {
        scratch_->write("text", "#!/bin/sh\n");
        assertRefused(collecting({.words = {"./text"}}, "new.pca"), 126,
                      {"./text", "Permission denied"});
    }

    void datafileInMissingDirectory() {
        assertRefused(touching("absent/new.pca"), 125, {"absent/new.pca", "No such file"});
    }

    void datafileWithoutPermission() {
        const std::string datafile = scratch_->path("old.pca");
        outputOf(collecting({.words = {"true"}}, datafile));
        fs::permissions(datafile, fs::perms{0444});
        assertRefused(touching("old.pca"), 125, {"old.pca", "Permission denied"});
    }

    void datafileThatIsDirectory() {
        fs::create_directory(scratch_->path("folder"));
        assertRefused(touching("folder"), 125, {"folder", "directory"});
    }

    void fileThatIsNoDatafile() {
        for (const std::string& text : {std::string("x"), std::string(5000, 'x')}) {
            fs::permissions(scratch_->write("thesis.tex", text), fs::perms{0666});
            assertRefused(touching("thesis.tex"), 125, {"thesis.tex", "not a", "datafile"});
        }
    }

    void wrongOptions() {
        assertRefused(touching("new.pca", {"-q", "cpus"}), 125, {"cpus"});
        assertRefused(touching("new.pca", {"--interval", "soon"}), 125, {"soon"});
        assertRefused(touching("new.pca", {"--interval", "0"}), 125, {"interval"});
        assertRefused(touching("new.pca", {"--frobnicate"}), 125, {"--frobnicate"});
    }

    void ptraceDenied() {
        Command command = touching("new.pca");
        command.refusedCalls = {SYS_ptrace};
        assertRefused(command, 125, {"ptrace"});
    }

    std::optional<Scratch> scratch_;
};

CPPUNIT_TEST_SUITE_REGISTRATION(RefusalsTest);

}  // namespace pca::test
