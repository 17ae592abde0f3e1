// Debian's hpcc on four ranks. It spins on few processors, so it is not among the quick tests.
#include <cppunit/extensions/HelperMacros.h>

#include <filesystem>
#include <sstream>

#include "tests/support/assertions.h"
#include "tests/support/mpi.h"
#include "tests/support/recording.h"
#include "tests/support/skip.h"

namespace pca::test {

class RealMpiTest : public CppUnit::TestFixture {
    CPPUNIT_TEST_SUITE(RealMpiTest);
    CPPUNIT_TEST(hpccHasTheSameResults);
    CPPUNIT_TEST_SUITE_END();

    // Its verdicts, and the norms of its linear system. Its other inputs are random.
    std::string resultsOf(Command command) const {
        command.directory = scratch_.path();
        assertStatus(0, run(Mpi::isolated(launched(command, Mpi("openmpi").launcher(4)))));
        std::istringstream lines(readFile(scratch_.path("hpccoutf.txt")));
        std::filesystem::remove(scratch_.path("hpccoutf.txt"));
        std::string results;
        for (std::string line; std::getline(lines, line);) {
            for (const char* key : {"Success=", "Failure=", "HPL_Anorm", "HPL_Xnorm", "HPL_Rnorm",
                                    "MPIRandomAccess_Errors=", "PTRANS_residual="}) {
                if (line.starts_with(key)) results += line + '\n';
            }
        }
        return results;
    }

    void hpccHasTheSameResults() {
        const Command hpcc{{requireTool("hpcc")}};
        scratch_.write("hpccinf.txt",
                       readFile(requireFile("/usr/share/doc/hpcc/examples/_hpccinf.txt")));
        const std::string plain = resultsOf(hpcc);
        assertContains(plain, "Success=1");
        const std::string datafile = scratch_.path("hpcc.pca");
        CPPUNIT_ASSERT_EQUAL(plain, resultsOf(collecting(hpcc, datafile, {"-q", "mpi"})));
        CPPUNIT_ASSERT_EQUAL(std::string("complete"), runsOf(datafile).at(0)["state"].text());
        const Report matrix(datafile, {"-q", "messages", "--by", "send-rank,receive-rank"});
        CPPUNIT_ASSERT(matrix.value({{"send-rank", "3"}, {"receive-rank", "0"}}) > 0);
    }

    Scratch scratch_;
};

CPPUNIT_TEST_SUITE_REGISTRATION(RealMpiTest);

}  // namespace pca::test
