// Page faults and context switches, and who the tasks are.
#include <cppunit/extensions/HelperMacros.h>
#include <fmt/core.h>
#include <sys/syscall.h>

#include <cmath>

#include "tests/support/assertions.h"
#include "tests/support/paths.h"
#include "tests/support/recording.h"
#include "tests/support/skip.h"
#include "tests/system/truth.h"

namespace pca::test {

class FaultsTest : public CppUnit::TestFixture {
    CPPUNIT_TEST_SUITE(FaultsTest);
    CPPUNIT_TEST(eachFreshPageIsOneFaultWithoutRoot);
    CPPUNIT_TEST(withoutPerfEventsFaultsAreSampled);
    CPPUNIT_TEST_SUITE_END();

    void eachFreshPageIsOneFaultWithoutRoot() {
        if (std::stoi(readFile("/proc/sys/kernel/perf_event_paranoid")) > 2)
            skip("perf events are denied");
        const Recording recording(
            {.words = {testProgram("paging"), "touches"}, .unprivileged = true}, {"-q", "faults"});
        assertStatus(0, recording.outcome());
        const Report faults = recording.report({"--by", "routine,region"});
        for (const auto& [routine, pages] : truths(recording.outcome(), "faults")) {
            const std::string region = routine == "inGrid" ? "grid" : "heap";
            assertNear(routine, pages, 0, faults.value({{"routine", routine}, {"region", region}}));
        }
        CPPUNIT_ASSERT_EQUAL(1000.0, faults.value({{"routine", "inHeap"}}));
        CPPUNIT_ASSERT_EQUAL(
            50.0, faults.value({{"routine", "inKernel"}, {"region", "(inside a system call)"}}));

        const auto first = std::llround(truths(recording.outcome(), "page").at("heap"));
        const std::vector<Json> pages =
            recording.report({"--by", "address", "--where", "routine=inHeap", "--sort", "name"})
                .rows();
        CPPUNIT_ASSERT_EQUAL(std::size_t{1000}, pages.size());
        CPPUNIT_ASSERT_EQUAL(fmt::format("{:#x}", first * 4096), pages.front()["address"].text());
        CPPUNIT_ASSERT_EQUAL(fmt::format("{:#x}", (first + 999) * 4096),
                             pages.back()["address"].text());
    }

    void withoutPerfEventsFaultsAreSampled() {
        const Recording recording({.words = {testProgram("paging"), "touchesForLong"},
                                   .refusedCalls = {SYS_perf_event_open}},
                                  {"-q", "faults", "--interval", "4"});
        assertContains(recording.outcome().errors, "perf_event");
        const double truth = truths(recording.outcome(), "faults").at("inHeap");
        const Report faults = recording.report();
        assertBetween("all faults", truth, truth + 500, faults.total());
        assertSampledBetween("the faults in inHeap", 0.8 * truth, faults.total(),
                             faults.value({{"routine", "inHeap"}}));
        assertContains(faults.json()["notes"].text(), "sampled");
        assertContains(faults.json()["notes"].text(), "perf_event");
        assertBetween(
            "faults without an address", truth, faults.total(),
            recording.report({"--by", "address"}).value({{"address", "(sampled: no address)"}}));
    }
};

class TasksTest : public CppUnit::TestFixture {
    CPPUNIT_TEST_SUITE(TasksTest);
    CPPUNIT_TEST(adaTasksHaveNamesTypesAndPriorities);
    CPPUNIT_TEST(threadsHaveNamesStartRoutinesAndPriorities);
    CPPUNIT_TEST(pcaMakesNoVoluntarySwitches);
    CPPUNIT_TEST_SUITE_END();

    Scratch scratch_;

    void adaTasksHaveNamesTypesAndPriorities() {
        const Recording recording(
            {{compile(scratch_, {"gnatmake", "-g"}, "languages/tasking.adb")}},
            {"-q", "tasks,cpu"});
        assertStatus(0, recording.outcome());
        const std::string worker = "tasking.worker_with_a_long_name";
        const Report types = recording.report({"--by", "task,task-type", "--metric", "voluntary"});
        const Report priorities = recording.report({"--by", "task,priority"});
        const std::string all = types.json()["rows"].text();
        for (const char* task :
             {"crew_of_many_workers(1)", "crew_of_many_workers(2)", "crew_of_many_workers(3)"}) {
            assertBetween(task + (" in " + all), 15, 40,
                          types.value({{"task", task}, {"task-type", worker}}));
            CPPUNIT_ASSERT(priorities.value({{"task", task}, {"priority", "10"}}) > 0);
        }
        CPPUNIT_ASSERT_MESSAGE(all, types.value({{"task", "lonely_bookkeeper"},
                                                 {"task-type", "tasking.lonely_bookkeeper"}}) > 0);
        CPPUNIT_ASSERT(priorities.value({{"task", "lonely_bookkeeper"}, {"priority", "20"}}) > 0);
        CPPUNIT_ASSERT(priorities.value({{"task", "main_task"}, {"priority", "48"}}) > 0);

        assertBetween(
            "the workers' processor time", 0.12, 0.18,
            recording.report({"-q", "cpu", "--by", "task-type"}).value({{"task-type", worker}}));
        assertBetween("switches at the delay", 45, 120,
                      recording.report({"--by", "line", "--metric", "voluntary"})
                          .value({{"line", lineHolding("languages/tasking.adb", "delay 0.002")}}));
    }

    // A sleep that is preempted as it begins may be over before it has to wait.
    void threadsHaveNamesStartRoutinesAndPriorities() {
        const Recording recording(
            {{compile(scratch_, {"g++", "-std=c++20", "-g"}, "languages/threads.cpp")}},
            {"-q", "tasks"});
        const Report types = recording.report({"--by", "task,task-type", "--metric", "voluntary"});
        const std::string all = types.json()["rows"].text();
        assertBetween(all, 25, 33,
                      types.value({{"task", "producer"}, {"task-type", "crew::produce"}}));
        assertBetween(all, 5, 13,
                      types.value({{"task", "consumer"}, {"task-type", "crew::consume"}}));
        CPPUNIT_ASSERT(recording.report({"--by", "task,priority"})
                           .value({{"task", "consumer"}, {"priority", "nice 19"}}) > 0);
    }

    // The threads wait for the collector whenever their rings are full.
    void pcaMakesNoVoluntarySwitches() {
        const Recording recording({{testProgram("transfers"), "floods"}}, {"-q", "tasks,services"});
        assertBetween(
            "voluntary switches", 0, 8,
            recording.report({"--metric", "voluntary", "--where", "task-type=flood"}).total());
    }
};

CPPUNIT_TEST_SUITE_REGISTRATION(FaultsTest);
CPPUNIT_TEST_SUITE_REGISTRATION(TasksTest);

}  // namespace pca::test
