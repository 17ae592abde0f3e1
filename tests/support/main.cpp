// The main of every runner. Its arguments choose tests: each one whose name, "Suite::test",
// contains any of them. `--list` prints the chosen names and runs nothing.
#include <cppunit/Exception.h>
#include <cppunit/Test.h>
#include <cppunit/TestFailure.h>
#include <cppunit/TestListener.h>
#include <cppunit/TestResult.h>
#include <cppunit/extensions/TestFactoryRegistry.h>
#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <memory>
#include <thread>
#include <vector>

#include "tests/support/assertions.h"
#include "tests/support/scratch.h"
#include "tests/support/skip.h"

namespace pca::test {
namespace {

std::string nameOf(const CppUnit::Test* test) {
    const std::string_view scope = "pca::test::";
    const std::string name = test->getName();
    return name.substr(name.starts_with(scope) ? scope.size() : 0);
}

struct Verdict {
    const char* word;
    std::atomic<std::size_t> count = 0;
};

// In memory that the workers share.
struct Progress {
    std::atomic<std::size_t> groupsTaken = 0;
    Verdict passed{"ok"};
    Verdict failed{"FAIL"};
    Verdict skipped{"skip"};
    Verdict missed{"miss"};  // and is run once more
};

class Tally : public CppUnit::TestListener {
public:
    explicit Tally(Progress& progress) : progress_(progress) {}

    void run(CppUnit::Test& test, CppUnit::TestResult& result) {
        mayMiss_ = true;
        test.run(&result);
        mayMiss_ = false;
        if (verdict_ == &progress_.missed) test.run(&result);
    }

    void startTest(CppUnit::Test* /*test*/) override {
        start_ = std::chrono::steady_clock::now();
        verdict_ = &progress_.passed;
        details_.clear();
    }

    void addFailure(const CppUnit::TestFailure& failure) override {
        if (verdict_ != &progress_.failed) verdict_ = &verdictOn(failure.thrownException());
        if (const CppUnit::SourceLine where = failure.sourceLine(); where.isValid()) {
            details_ += fmt::format("{}:{}: ", where.fileName(), where.lineNumber());
        }
        details_ += failure.thrownException()->what();
    }

    void endTest(CppUnit::Test* test) override {
        const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start_;
        ++verdict_->count;
        // The end of a log is what gets read, and it should show what failed.
        if (verdict_ == &progress_.passed && isInCi()) return;
        fmt::print("{:4} {:6.2f} s  {}\n{}", verdict_->word, taken.count(), nameOf(test), details_);
        std::fflush(stdout);
    }

private:
    Verdict& verdictOn(const CppUnit::Exception* thrown) {
        if (dynamic_cast<const Skipped*>(thrown) != nullptr) return progress_.skipped;
        const bool missed = mayMiss_ && dynamic_cast<const MissedEstimate*>(thrown) != nullptr;
        return missed ? progress_.missed : progress_.failed;
    }

    Progress& progress_;
    bool mayMiss_ = false;
    Verdict* verdict_ = nullptr;
    std::string details_;
    std::chrono::steady_clock::time_point start_;
};

void gatherTests(CppUnit::Test& node, std::vector<CppUnit::Test*>& tests) {
    if (node.getChildTestCount() == 0 && node.countTestCases() == 1) tests.push_back(&node);
    for (int i = 0; i < node.getChildTestCount(); ++i) gatherTests(*node.getChildTestAt(i), tests);
}

bool matches(const CppUnit::Test* test, const std::string& word) {
    return nameOf(test).find(word) != std::string::npos;
}

// Neighbours with the same one may share what they set up: a suite, or one case under each query.
std::string groupOf(const CppUnit::Test* test) {
    const std::string name = nameOf(test);
    const std::size_t caseAt = name.find(": ");
    return caseAt != std::string::npos ? name.substr(caseAt) : name.substr(0, name.find("::"));
}

int work(const std::vector<CppUnit::Test*>& tests, Progress& progress) {
    // The developer's own cache and settings neither shape the tests nor are changed by them.
    const Scratch home;
    for (const char* variable :
         {"XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"}) {
        std::filesystem::create_directory(home.path(variable));  // ours, whoever owns `home`
        setenv(variable, home.path(variable).c_str(), 1);
    }
    unsetenv("BASH_FUNC_module%%");  // a login shell exports the machine's own module command

    Tally tally(progress);
    CppUnit::TestResult result;
    result.addListener(&tally);
    std::size_t own = progress.groupsTaken++;
    for (std::size_t i = 0, group = 0; i < tests.size(); ++i) {
        if (i > 0 && groupOf(tests[i]) != groupOf(tests[i - 1])) ++group;
        if (group > own) own = progress.groupsTaken++;
        if (group == own) tally.run(*tests[i], result);
    }
    return 0;
}

int runTests(std::vector<std::string> words) {
    const bool onlyList = std::erase(words, "--list") > 0;
    const std::unique_ptr<CppUnit::Test> root(
        CppUnit::TestFactoryRegistry::getRegistry().makeTest());
    std::vector<CppUnit::Test*> tests;
    gatherTests(*root, tests);

    for (const std::string& word : words) {
        if (std::ranges::none_of(tests, [&](auto* test) { return matches(test, word); })) {
            fmt::print(stderr, "no test's name contains \"{}\"; --list shows them\n", word);
            return 2;
        }
    }
    std::erase_if(tests, [&](auto* test) {
        return !words.empty() &&
               std::ranges::none_of(words, [&](const auto& word) { return matches(test, word); });
    });
    if (onlyList) {
        for (const CppUnit::Test* test : tests) fmt::print("{}\n", nameOf(test));
        return 0;
    }

    void* shared =
        mmap(nullptr, sizeof(Progress), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    Progress& progress = *new (shared) Progress;
    constexpr unsigned mostWorkers = 4;
    for (unsigned workers = std::clamp(std::thread::hardware_concurrency(), 1U, mostWorkers);
         workers > 0; --workers) {
        // To return would destroy the fixtures, with directories that other workers still use.
        if (fork() == 0) std::exit(work(tests, progress));
    }
    for (int status = 0; wait(&status) > 0;) {
        if (status != 0) fmt::print("a worker died, with wait status {}\n", status);
    }
    // A test whose worker died has no verdict.
    const std::size_t failed = tests.size() - progress.passed.count - progress.skipped.count;
    fmt::print("{} passed, {} failed, {} skipped\n", progress.passed.count.load(), failed,
               progress.skipped.count.load());
    return failed == 0 ? 0 : 1;
}

}  // namespace
}  // namespace pca::test

int main(int argc, char** argv) {
    return pca::test::runTests({argv + 1, argv + argc});
}
