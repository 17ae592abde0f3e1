// The division of a thread's time, on simulated threads whose truth is arithmetic.
#include "collector/record/time_account.h"

#include <cppunit/extensions/HelperMacros.h>

#include <map>
#include <random>

#include "tests/support/assertions.h"

namespace pca::test {

class TimeAccountTest : public CppUnit::TestFixture {
    CPPUNIT_TEST_SUITE(TimeAccountTest);
    CPPUNIT_TEST(statesAreExactForAnyLife);
    CPPUNIT_TEST(oneSleepIsChargedInFull);
    CPPUNIT_TEST(systemTimeStaysWithTheCall);
    CPPUNIT_TEST(longAndShortSleepsKeepTheirShares);
    CPPUNIT_TEST(anUnsampledThreadHasARowOfItsOwn);
    CPPUNIT_TEST_SUITE_END();

    static constexpr Microseconds interval = 10'000, step = 100;
    static constexpr StackId unsampled = 99;
    using enum ThreadState;

    class Simulation {
    public:
        explicit Simulation(unsigned seed) : random_(seed) {}

        void spend(Microseconds duration, ThreadState state, StackId stack) {
            for (Microseconds done = 0; done < duration; done += step) advance(state, {stack});
        }

        void exit() {
            account_.seenRunnable(now_, cpu(), truth[waiting], nullptr);
            account_.readAtExit(reading());
            keep(account_.close());
            CPPUNIT_ASSERT_EQUAL(now_, account_.end());
        }

        std::map<ThreadState, Microseconds> truth, byState;
        std::map<std::pair<StackId, ThreadState>, double> byPlace;

    private:
        Microseconds cpu() { return truth[user] + truth[system]; }
        ClockReading reading() { return {now_, {cpu(), truth[system]}, truth[blocked]}; }

        void advance(ThreadState state, Place place) {
            now_ += step;
            truth[state] += step;
            if (cpu() >= nextSample_) {
                account_.sample(reading(), place, state == system);
                nextSample_ += gap();
            }
            if (now_ >= nextLook_) {
                if (state == blocked) account_.seenAsleep(now_, cpu(), truth[waiting], &place);
                if (state != blocked) account_.seenRunnable(now_, cpu(), truth[waiting], nullptr);
                nextLook_ += gap();
            }
            if (now_ % 1'000'000 == 0) keep(account_.settle());
        }

        Microseconds gap() { return interval / 2 + random_() % interval; }

        void keep(const std::vector<Slice>& slices) {
            for (const Slice& slice : slices) {
                byState[slice.state] += slice.duration;
                byPlace[{slice.place.stack, slice.state}] += static_cast<double>(slice.duration);
            }
        }

        std::mt19937 random_;
        TimeAccount account_{0, {interval, interval}, {unsampled}};
        Microseconds now_ = 0, nextSample_ = interval, nextLook_ = interval;
    };

    void statesAreExactForAnyLife() {
        for (unsigned seed = 0; seed < 40; ++seed) {
            std::mt19937 random(seed);
            Simulation thread(seed);
            for (unsigned phase = random() % 60; phase > 0; --phase) {
                thread.spend(step << random() % 12, static_cast<ThreadState>(random() % 4), phase);
            }
            thread.exit();
            for (const ThreadState state : {user, system, waiting, blocked}) {
                CPPUNIT_ASSERT_EQUAL_MESSAGE(std::to_string(seed), thread.truth[state],
                                             thread.byState[state]);
            }
        }
    }

    void oneSleepIsChargedInFull() {
        Simulation thread(1);
        thread.spend(300'000, user, 1);
        thread.spend(1'703'000, blocked, 2);
        thread.spend(300'000, user, 1);
        thread.exit();
        CPPUNIT_ASSERT_EQUAL(1'703'000.0, (thread.byPlace[{2, blocked}]));
    }

    void systemTimeStaysWithTheCall() {
        Simulation thread(2);
        for (int turn = 0; turn < 3000; ++turn) {
            thread.spend(700, user, 1);
            thread.spend(300, system, 2);
        }
        thread.exit();
        assertNear("user", 2'100'000, 100'000, thread.byPlace[{1, user}]);
        assertNear("system", 900'000, 45'000, thread.byPlace[{2, system}]);
    }

    void longAndShortSleepsKeepTheirShares() {
        Simulation thread(3);
        for (int turn = 0; turn < 400; ++turn) {
            thread.spend(15'000, blocked, 1);
            thread.spend(20'000, user, 3);
            thread.spend(2'000, blocked, 2);
            thread.spend(20'000, user, 3);
        }
        thread.exit();
        constexpr double threePoints = 0.03 * 400 * 17'000;
        assertNear("long", 400 * 15'000, threePoints, thread.byPlace[{1, blocked}]);
        assertNear("short", 400 * 2'000, threePoints, thread.byPlace[{2, blocked}]);
    }

    void anUnsampledThreadHasARowOfItsOwn() {
        Simulation thread(4);
        thread.spend(3000, user, 1);
        thread.exit();
        CPPUNIT_ASSERT_EQUAL(3000.0, (thread.byPlace[{unsampled, user}]));
    }
};

CPPUNIT_TEST_SUITE_REGISTRATION(TimeAccountTest);

}  // namespace pca::test
