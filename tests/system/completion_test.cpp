// Completion, typed into a real bash.
#include <cppunit/extensions/HelperMacros.h>

#include "common/catalog/queries.h"
#include "tests/support/assertions.h"
#include "tests/support/made_run.h"
#include "tests/support/paths.h"
#include "tests/support/scratch.h"
#include "tests/support/skip.h"

namespace pca::test {

class CompletionTest : public CppUnit::TestFixture {
    CPPUNIT_TEST_SUITE(CompletionTest);
    CPPUNIT_TEST(tabCompletesEveryKindOfWord);
    CPPUNIT_TEST(everyQueryAndMetricIsOffered);
    CPPUNIT_TEST_SUITE_END();

    void tabCompletesEveryKindOfWord() {
        const std::vector<std::pair<std::string, std::string>> cases{
            {"rep\t", "report"},
            {"report m\t--fail-u\t", "report made.pca --fail-under"},
            {"report -q ela\t--by thread,sta\t", "report -q elapsed --by thread,state"},
            {"report --metric cpu:sy\t--format=js\t", "report --metric cpu:system --format=json"},
            {"report --where rou\tf --sort inc\t", "report --where routine=f --sort inclusive"},
            {"export --to callg\t", "export --to callgrind"},
            {"runs made.pca --format t\t--rename be\tx",
             "runs made.pca --format table --rename be $(st)=x"},
            {"diff made.pca:1,be\tma\t", "diff made.pca:1,be $(st) made.pca"},
            {"source made.pca ns::w\t", "source made.pca ns::work<int>"},
            {"help prepa\t", "help preparing"},
            {"collect --range rou\t--interval=cpu=1 -- ./ma\t",
             "collect --range routines --interval=cpu=1 -- ./maker"},
        };
        const Scratch scratch;
        MadeRun made({"10 main@/a.c:1;ns::work<int>@/a.c:5"});
        made.start.name = "be $(st)";
        made.appendTo(scratch.path("made.pca"));
        scratch.writeScript("maker", "");
        scratch.write("rc", ". " + requireFile("/usr/share/bash-completion/bash_completion") +
                                "\n. " + sourcePath("cli/completions/pca") +
                                "\npca() { if [ \"$1\" = --complete ]; then " + pcaPath() +
                                " \"$@\"; else echo \"$*\" >>typed; fi; }\n");
        std::string keys;
        std::string expected;
        for (const auto& [typed, line] : cases) {
            keys += "pca " + typed + "\n";
            expected += line + "\n";
        }
        run({.words = {requireTool("bash"), "--rcfile", "rc", "-i"},
             .directory = scratch.path(),
             .environment = {{"HOME", scratch.path()}, {"INPUTRC", "/dev/null"}, {"TERM", "dumb"}},
             .input = keys + "exit\n",
             .terminal = true});
        CPPUNIT_ASSERT_EQUAL(expected, readFile(scratch.path("typed")));
    }

    void everyQueryAndMetricIsOffered() {
        const auto offered = [](Words words) {
            words.insert(words.begin(), {pcaPath(), "--complete"});
            return outputOf({.words = words});
        };
        const std::string names = offered({"collect", "-q", ""});
        for (const Query& query : queries()) {
            assertContains(names, "\n" + std::string(query.name) + "\n");
            const std::string metrics =
                offered({"diff", "-q", std::string(query.name), "--metric", ""});
            for (const Metric& metric : query.metrics)
                assertContains(metrics, "\n" + std::string(metric.name) + "\n");
        }
        CPPUNIT_ASSERT_EQUAL(std::string("words\n"), offered({"source", "missing.pca", ""}));
    }
};

CPPUNIT_TEST_SUITE_REGISTRATION(CompletionTest);

}  // namespace pca::test
