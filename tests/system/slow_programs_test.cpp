// Real programs that take minutes, and so run under `make check-real` only.
#include <cppunit/extensions/HelperMacros.h>

#include "tests/system/pythons_tests.h"

namespace pca::test {

class SlowProgramsTest : public CppUnit::TestFixture {
    CPPUNIT_TEST_SUITE(SlowProgramsTest);
    CPPUNIT_TEST(pythonsOwnTestsUnderCounts);
    CPPUNIT_TEST(pythonsOwnTestsUnderCalls);
    CPPUNIT_TEST(pythonsOwnTestsUnderRecords);
    CPPUNIT_TEST_SUITE_END();

    void pythonsOwnTestsUnderCounts() { assertPythonsTestsAgree({"-q", "counts,coverage"}); }
    void pythonsOwnTestsUnderCalls() { assertPythonsTestsAgree({"-q", "calls"}); }
    void pythonsOwnTestsUnderRecords() {
        assertPythonsTestsAgree({"-q", "services,io,faults,tasks"});
    }
};

CPPUNIT_TEST_SUITE_REGISTRATION(SlowProgramsTest);

}  // namespace pca::test
