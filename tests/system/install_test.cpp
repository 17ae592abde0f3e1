// The installed product stands alone.
#include <cppunit/extensions/HelperMacros.h>

#include "tests/support/assertions.h"
#include "tests/support/paths.h"
#include "tests/support/recording.h"
#include "tests/support/skip.h"

namespace pca::test {

class InstallTest : public CppUnit::TestFixture {
    CPPUNIT_TEST_SUITE(InstallTest);
    CPPUNIT_TEST(commandLinksNoXLibrary);
    CPPUNIT_TEST(installedCommandNeedsNeitherTree);
    CPPUNIT_TEST_SUITE_END();

    void commandLinksNoXLibrary() {
        const std::string libraries = outputOf({.words = {"ldd", pcaPath()}});
        assertContains(libraries, "libc.so");
        for (const char* name : {"libX", "libxcb", "libMrm"}) assertLacks(libraries, name);
    }

    // The trees cannot be taken away, so strace shows that nothing in them is looked at.
    void installedCommandNeedsNeitherTree() {
        const std::string strace = requireTool("strace");
        const Scratch scratch;
        outputOf({.words = {"make", "-C", buildPath(""), "install", "prefix=" + scratch.path()},
                  .environment = {{"MAKEFLAGS", ""}},
                  .timeout = std::chrono::minutes(20)});
        scratch.writeScript("family", readFile(testProgram("family")));

        const auto installed = [&](const Words& arguments) {
            const std::string output = outputOf(
                launched({.words = arguments, .directory = scratch.path()},
                         {strace, "-o", "files", "-e", "trace=%file", scratch.path("bin/pca")}));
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
    }
};

CPPUNIT_TEST_SUITE_REGISTRATION(InstallTest);

}  // namespace pca::test
