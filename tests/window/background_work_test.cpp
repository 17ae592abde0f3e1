#include "analyzer/window/background_work.h"

#include <cppunit/extensions/HelperMacros.h>

#include "analyzer/model/in_parallel.h"
#include "common/base/error.h"
#include "tests/support/process.h"

namespace pca::test {

class BackgroundWorkTest : public CppUnit::TestFixture {
    CPPUNIT_TEST_SUITE(BackgroundWorkTest);
    CPPUNIT_TEST(laterJobStopsAnEndlessOne);
    CPPUNIT_TEST(cancelledJobLeavesNothingAndFailureArrives);
    CPPUNIT_TEST_SUITE_END();

    static void finish(BackgroundWork& work) {
        while (work.isBusy()) work.finish(std::chrono::seconds(1));
    }

    void laterJobStopsAnEndlessOne() {
        std::string done;
        BackgroundWork work;
        work.start("first", [&] {
            inParallel(100, [](std::size_t) {
                for (std::size_t half = 1; half > 0; std::this_thread::yield()) {
                    Progress::step(half, 2);
                }
            });
            return [&] { done += "first"; };
        });
        eventually("it has made progress", [&] { return work.fraction() == 0.5; });
        work.finish();
        CPPUNIT_ASSERT_EQUAL(std::string("first"), work.activity());
        work.start("second", [&] { return [&] { done += "second"; }; });
        finish(work);
        CPPUNIT_ASSERT_EQUAL(std::string("second"), done);
    }

    void cancelledJobLeavesNothingAndFailureArrives() {
        bool isDone = false;
        BackgroundWork work;
        work.start("", [&] { return [&] { isDone = true; }; });
        work.cancel();
        work.start("", []() -> BackgroundWork::Finish { throw Error("no such file"); });
        CPPUNIT_ASSERT_THROW(finish(work), Error);
        CPPUNIT_ASSERT(!isDone && !work.isBusy());
    }
};

CPPUNIT_TEST_SUITE_REGISTRATION(BackgroundWorkTest);

}  // namespace pca::test
