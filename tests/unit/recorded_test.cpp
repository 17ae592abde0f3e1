// Charts of system calls, I/O, page faults and tasks, on runs whose every record is known.
#include <cppunit/extensions/HelperMacros.h>
#include <sys/syscall.h>

#include "analyzer/export/csv.h"
#include "analyzer/export/json.h"
#include "common/base/error.h"
#include "tests/support/assertions.h"
#include "tests/support/json.h"
#include "tests/unit/made_calls.h"
#include "tests/unit/made_charts.h"

namespace pca::test {

class RecordedTest : public CppUnit::TestFixture {
    CPPUNIT_TEST_SUITE(RecordedTest);
    CPPUNIT_TEST(callsAreChargedToOwnCode);
    CPPUNIT_TEST(errorsHaveTheirNames);
    CPPUNIT_TEST(aCopyIsOneCallAndTwoTransfers);
    CPPUNIT_TEST(sizesAreBinnedButFilteredExactly);
    CPPUNIT_TEST(bytesAreSharedAmongBlocks);
    CPPUNIT_TEST(veryManyBlocksShareRows);
    CPPUNIT_TEST(meanSizeIsAMeanEverywhere);
    CPPUNIT_TEST(aFileHasItsLastName);
    CPPUNIT_TEST(headingsTellWhatIsUnseen);
    CPPUNIT_TEST(faultsHaveRegionsAndPages);
    CPPUNIT_TEST(sampledFaultsSaySo);
    CPPUNIT_TEST(tasksHaveNamesTypesAndPriorities);
    CPPUNIT_TEST(aTrampolineIsNoTaskType);
    CPPUNIT_TEST(aRunCanHaveBothKindsOfStacks);
    CPPUNIT_TEST(aRunWithoutItsStartKeepsItsQueries);
    CPPUNIT_TEST_SUITE_END();

    enum Stack : std::uint8_t { inLoad, inSave, inLoader, inWorker };
    MadeCalls made_{{"main@/a.c:3;load@/a.c:10;read!/lib/libc.so",
                     "main@/a.c:4;save@/a.c:20;fputs!/lib/libc.so;write!/lib/libc.so",
                     "_dl_start!/lib/ld.so",
                     "start_thread!/lib/libc.so;proxy!/lib/libstdc++.so;worker@/a.c:30"}};

    Chart chart(const Request& request) const {
        const MadeFile file;
        made_.appendTo(file.path());
        return file.chart(request);
    }

    Chart chart(const std::string& query, const std::string& metric, const std::string& by,
                const Words& filters = {}, ChartKind kind = ChartKind::histogram) const {
        Request request = tableBy(by, filters, query);
        request.kind = kind;
        request.metrics = {metric};
        return chart(request);
    }

    static Json firstRowOf(const Chart& chart) {
        return Json::parse(jsonOf(chart))["rows"].items().at(0);
    }

    void callsAreChargedToOwnCode() {
        made_.add({inLoad, SYS_read, 10, 1});
        made_.add({.stack = inSave, .service = SYS_write, .result = 7, .file = 2, .duration = 250});
        made_.add({inLoad, SYS_read, 0, 1});
        for (int i = 0; i < 3; ++i) made_.add({inLoader, SYS_mmap, 0x7f0000000000});
        assertRows("_dl_start 3, load 2, save 1", chart("services", "calls", "routine"));
        assertRows("a.c:10 2, a.c:20 1", chart("io", "calls", "line"));
        assertRows("main 0/3, .load 2, .save 1",
                   chart("io", "calls", "routine", {}, ChartKind::tree));
        const Chart time = chart("services", "time", "service", {"service=write"});
        CPPUNIT_ASSERT_EQUAL(250e-9, firstRowOf(time)["value"].number());
        assertContains(csvOf(time), "write,0.000000250,");
        assertRows("128 ns - 255 ns 1",
                   chart("services", "calls", "duration", {"duration<1us", "routine=save"}));
    }

    void errorsHaveTheirNames() {
        for (const std::int64_t result :
             {-2L, -2L, -2L, 3L, 4L, -13L, restartedResult, unfinishedResult})
            made_.add({inLoad, SYS_openat, result});
        assertRows("ENOENT 3, EACCES 1", chart("services", "errors", "error"));
        assertRows("ENOENT 3, (no error) 2, EACCES 1, (restarted) 1, (did not return) 1",
                   chart("services", "calls", "error"));
    }

    void aCopyIsOneCallAndTwoTransfers() {
        made_.add({inSave, SYS_sendfile, 900, 2, 0, 1});
        assertRows("/data/out 1", chart("io", "calls", "file"));
        assertRows("/data/in 900", chart("io", "bytes-read", "file"));
        assertRows("/data/out 1", chart("io", "writes", "file"));
        assertRows("sendfile 900", chart("io", "mean-size", "service"));
        assertContains(headingOf(chart("io", "calls", "file")), "count for the file written");
    }

    void sizesAreBinnedButFilteredExactly() {
        for (const std::int64_t size : {0, 1, 64, 100, 100, 127, 5000})
            made_.add({inSave, SYS_write, size, 2});
        assertRows("64-127 4, 0 1, 1 1, 4096-8191 1", chart("io", "calls", "size"));
        assertRows("100 2", chart("io", "calls", "size", {"size=100"}));
        assertRows("101-127 1, 4096-8191 1", chart("io", "calls", "size", {"size>100"}));
        assertRows("save 2", chart("io", "calls", "routine", {"size>0", "size<100"}));
        assertRows("save 1", chart("io", "calls", "routine", {"size>4K"}));
        const Json row = firstRowOf(chart("io", "calls", "size"));
        CPPUNIT_ASSERT(row["size"].number() == 64 && row["size-end"].number() == 127);
        CPPUNIT_ASSERT_THROW(chart("io", "calls", "size", {"size=big"}), UsageError);
    }

    void bytesAreSharedAmongBlocks() {
        made_.add({inSave, SYS_write, 1100, 2, 500});
        made_.add({inSave, SYS_write, 5, 3});
        assertRows("2 512, 3 512, 4 64, 1 12, (no offset) 5",
                   chart("io", "bytes-written", "block"));
        assertRows("(no offset) 1, 1 1", chart("io", "calls", "block"));
        assertRows("1 1100, (no offset) 5", chart("io", "mean-size", "block"));
        assertRows("/data/out 576", chart("io", "bytes-written", "file", {"block>2"}));
    }

    void veryManyBlocksShareRows() {
        constexpr std::int64_t gigabyte = 1 << 30;
        made_.add({inSave, SYS_write, gigabyte, 2, 0});
        Request request = tableBy("block", {}, "io");
        request.metrics = {"bytes-written"};
        request.top = 1;
        assertRows("1-8 4096, rest 1.07374e+09", chart(request));
        assertContains(headingOf(chart(request)), "a row holds 8");
        assertRows("9 512, 10 512", chart("io", "bytes-written", "block", {"block=9-10"}));
    }

    void meanSizeIsAMeanEverywhere() {
        for (const std::int64_t size : {10, 20, 0}) made_.add({inLoad, SYS_read, size, 1});
        made_.add({inSave, SYS_write, 70, 2});
        made_.add({inSave, SYS_write, 0, 3});
        assertRows("/data/out 70, /data/in 10, pipe from a to b 0",
                   chart("io", "mean-size", "file"));
        assertContains(csvOf(chart("io", "mean-size", "file")), ",70.000000,,,\r\n");  // no share
        assertRows("main 0/20, .save 35, .load 10",
                   chart("io", "mean-size", "routine", {}, ChartKind::tree));
        Request request = tableBy("file", {}, "io");
        request.metrics = {"mean-size"};
        request.top = 1;
        assertRows("/data/out 70, rest 7.5", chart(request));
        CPPUNIT_ASSERT_EQUAL(20.0, chart(request).heading.totals.front().value);
        request = tableBy("routine", {}, "io");
        request.kind = ChartKind::tree;
        request.metrics = {"mean-size"};
        request.top = 2;
        assertRows("main 0/20, .load 10, rest 35", chart(request));
    }

    void aFileHasItsLastName() {
        made_.files.files.push_back(made_.files.files[1]);
        made_.files.files.back().name = "/data/\x1b[2J\n\xff*";
        for (const std::uint32_t file : {2, 2, 99}) made_.add({inSave, SYS_write, 1, file});
        assertRows("/data/\\x1b[2J\\x0aÿ* 2, (unknown file) 1", chart("io", "calls", "file"));
        assertRows("8:1/12 2, (no key) 1", chart("io", "calls", "file-key"));
        assertRows("save 2", chart("io", "calls", "routine", {"file=?[[]2J*"}));
    }

    void headingsTellWhatIsUnseen() {
        made_.add({inSave, SYS_write, 1, 2});
        const std::string plain = headingOf(chart("io", "calls", "routine"));
        assertContains(plain, "Buffered output is charged to the line that flushed it");
        for (const char* word : {"io_uring", "mapped", "sample", "Wall time"})
            assertLacks(plain, word);
        made_.files.files.push_back({4, FileKind::mapped, "/data/base"});
        made_.files.files.push_back({5, FileKind::ioUring, "io_uring"});
        const std::string heading = headingOf(chart("io", "calls", "routine"));
        assertContains(heading, "io_uring");
        assertContains(heading, "mapped files, whose traffic is not listed: /data/base");
    }

    void faultsHaveRegionsAndPages() {
        made_.addFaults(inLoad, 1, 0x7f001, 4);
        made_.addFaults(inLoad, 2, 0x5, 2);
        made_.addFaults(inSave, 3, 0, 1);
        assertRows("heap 4, grid 2, (inside a system call) 1", chart("faults", "faults", "region"));
        assertRows("0x7f001000 4, 0x5000 2, (inside a system call) 1",
                   chart("faults", "faults", "address"));
        assertRows("load 2", chart("faults", "major", "routine", {"address=0x7f001abc"}));
        assertRows("grid 2", chart("faults", "faults", "region", {"region=global variable"}));
        assertLacks(headingOf(chart("faults", "faults", "routine")), "sample");
    }

    void sampledFaultsSaySo() {
        made_.regions.regions.push_back({4, RegionKind::sampled, "perf events are denied", ""});
        made_.addFaults(inLoad, 4, 0, 300, 3);
        made_.addFaults(inSave, 4, 0, 100, 1);
        const Chart places = chart("faults", "faults", "routine");
        assertContains(headingOf(places), "400, placed by 4 samples");
        assertContains(headingOf(places), "sampled, and have no addresses: perf events are denied");
        CPPUNIT_ASSERT(places.rows[0].amounts[0].low < 0.5);
        CPPUNIT_ASSERT_EQUAL(std::string("300"), firstRowOf(places)["value"].text());
        CPPUNIT_ASSERT_EQUAL(std::string("(sampled: no address)"),
                             firstRowOf(chart("faults", "faults", "address"))["address"].text());
    }

    void tasksHaveNamesTypesAndPriorities() {
        made_.tasks.tasks = {{2, true, "crew(1)", "pkg.worker", "9"},
                             {3, true, "crew(2)", "pkg.worker", "30"}};
        made_.addSwitches(inLoad, 1, 1, 0);
        made_.addSwitches(inLoad, 2, 5, 1);
        made_.addSwitches(inLoad, 3, 2, 2);
        assertRows("crew(1) 6, crew(2) 4, t1 1", chart("tasks", "switches", "task"));
        assertRows("pkg.worker 7, main 1", chart("tasks", "voluntary", "task-type"));
        assertRows("9 6, 30 4, (unknown priority) 1", chart("tasks", "switches", "priority"));
        assertRows("crew(2) 2",
                   chart("tasks", "preempted", "task", {"priority>10", "task-type=Pkg.Worker"}));
    }

    void aTrampolineIsNoTaskType() {
        made_.addSwitches(inWorker, 2, 5, 0);
        made_.addSwitches(inLoader, 3, 1, 0);
        assertRows("worker 5, (unknown type) 1", chart("tasks", "switches", "task-type"));
        made_.tasks.tasks = {{2, false, "", "proxy", ""}, {3, false, "", "proxy", ""}};
        assertRows("worker 5, proxy 1", chart("tasks", "switches", "task-type"));
        made_.tasks.tasks[0].type = "leftByATailCall";
        assertRows("leftByATailCall 5, proxy 1", chart("tasks", "switches", "task-type"));
    }

    void aRunCanHaveBothKindsOfStacks() {
        made_ = MadeCalls({"main@/a.c:3", "main@/a.c:4;+inlined@/a.h:7;write!/lib/libc.so"});
        made_.run.start.queries.emplace_back("calls");
        made_.run.calls = {1, 0, {made_.ids[0]}, {0}, {5}};
        made_.add({1, SYS_write, 1, 2});
        Request request = tableBy("routine", {}, "io");
        request.metrics = {"io:calls", "calls:calls"};
        const Chart both = chart(request);
        assertRows("inlined 1, main 0/1", both);
        CPPUNIT_ASSERT_EQUAL(5.0, both.rows[1].amounts[1].value);
    }

    void aRunWithoutItsStartKeepsItsQueries() {
        made_.run.hasStart = false;
        made_.add({inSave, SYS_write, 1, 2});
        made_.add({inSave, SYS_close, 0});
        assertRows("write 1, close 1", chart("services", "calls", "service"));
        assertRows("write 1", chart("io", "calls", "service"));
    }
};

CPPUNIT_TEST_SUITE_REGISTRATION(RecordedTest);

}  // namespace pca::test
