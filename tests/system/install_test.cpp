// The installed product stands alone, and goes without a trace.
#include <cppunit/extensions/HelperMacros.h>

#include <filesystem>

#include "tests/support/assertions.h"
#include "tests/support/paths.h"
#include "tests/support/recording.h"
#include "tests/support/skip.h"

namespace pca::test {
namespace {

std::string make(const Words& arguments) {
    return outputOf(launched({.words = arguments,
                              .environment = {{"MAKEFLAGS", ""}},
                              .timeout = std::chrono::minutes(20)},
                             {"make", "-C", buildPath("")}));
}

// Under DESTDIR, since the build may be configured with folders that lie outside its prefix.
class Installation {
public:
    explicit Installation(Words folders = {}) : settings_(std::move(folders)) {
        settings_.push_back("DESTDIR=" + root());
        make({"all"});  // or other folders might be compiled in
        run("install");
    }

    std::string root() const { return scratch_.path("my root"); }

    void run(const std::string& target) const {
        Words arguments = settings_;
        arguments.push_back(target);
        make(arguments);
    }

    std::string find(const Words& tests) const {
        return outputOf(launched({.words = tests}, {"find", root()}));
    }

    std::string file(const std::string& name) const {
        return find({"-name", name, "-printf", "%p"});
    }

    std::string program(const std::string& name) const {
        return std::filesystem::path(file("pca-mpi-wrapper")).replace_filename(name);
    }

private:
    Scratch scratch_;
    Words settings_;
};

}  // namespace

class InstallTest : public CppUnit::TestFixture {
    CPPUNIT_TEST_SUITE(InstallTest);
    CPPUNIT_TEST(commandLinksNoXLibrary);
    CPPUNIT_TEST(installedCommandNeedsNeitherTree);
    CPPUNIT_TEST(installsInAnyFoldersAndLeavesNothing);
    CPPUNIT_TEST(buildsAWrapperWithEachCompilerOfOneName);
    CPPUNIT_TEST_SUITE_END();

    void commandLinksNoXLibrary() {
        const std::string libraries = outputOf({.words = {"ldd", pcaPath()}});
        assertContains(libraries, "libc.so");
        for (const char* name : {"libX", "libxcb", "libMrm"}) assertLacks(libraries, name);
    }

    // The trees cannot be taken away, so strace shows that nothing in them is looked at.
    void installedCommandNeedsNeitherTree() {
        const std::string strace = requireTool("strace");
        const Installation installation;
        const std::string pca = installation.program("pca");
        const Scratch scratch;
        scratch.writeScript("family", readFile(testProgram("family")));

        const auto installed = [&](const Words& arguments) {
            const std::string output =
                outputOf(launched({.words = arguments, .directory = scratch.path()},
                                  {strace, "-o", "files", "-e", "trace=%file", pca}));
            const std::string files = readFile(scratch.path("files"));
            assertLacks(files, buildPath(""));
            for (const char* folder : {"collector", "help", "uid"}) {
                assertLacks(files, sourcePath(folder));
            }
            return output;
        };
        installed({"collect", "--", "./family", "works"});
        assertContains(installed({"report", "family.pca"}), "works");
        assertContains(installed({"help", "glossary"}), "sampling");

        std::filesystem::remove(installation.file("pca-cairo.so"));
        assertContains(
            run({.words = {pca, "export", "family.pca", "--to", "png", "-o", "chart.png"},
                 .directory = scratch.path()})
                .errors,
            "install the package pca-cairo");
    }

    void installsInAnyFoldersAndLeavesNothing() {
        const Installation installation({"prefix=/my tools", "bindir=/my tools/x86/bin",
                                         "libdir=/my tools/x86/lib64", "includedir=/my tools/h",
                                         "datadir=/my tools/all data", "mandir=/my tools/man"});
        // The script gets as far as the compiler only if it has found its sources.
        assertContains(run({.words = {installation.program("pca-mpi-wrapper"), "false"}}).errors,
                       "false cannot build an MPI program");

        std::filesystem::create_directory(installation.root() + "/my tools/x86/mine");
        installation.run("uninstall");
        CPPUNIT_ASSERT_EQUAL(std::string("my tools\nmy tools/x86\nmy tools/x86/mine\n"),
                             installation.find({"-mindepth", "1", "-printf", "%P\\n"}));
    }

    void buildsAWrapperWithEachCompilerOfOneName() {
        const std::string commands =
            make({"-n", "install-mpi-wrappers", "MPI_COMPILERS=/one/mpicc /two/mpicc"});
        assertContains(commands, "'/one/mpicc' mpi");
        assertContains(commands, "'/two/mpicc' mpi");
    }
};

CPPUNIT_TEST_SUITE_REGISTRATION(InstallTest);

}  // namespace pca::test
