// The main of every runner. Its arguments choose tests: each one whose name, "Suite::test",
// contains any of them. `--list` prints the chosen names and runs nothing.
#include <cppunit/Exception.h>
#include <cppunit/Test.h>
#include <cppunit/TestFailure.h>
#include <cppunit/TestListener.h>
#include <cppunit/TestResult.h>
#include <cppunit/extensions/TestFactoryRegistry.h>
#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <memory>
#include <vector>

#include "tests/support/scratch.h"
#include "tests/support/skip.h"

namespace pca::test {
namespace {

std::string nameOf(const CppUnit::Test* test) {
    const std::string_view scope = "pca::test::";
    const std::string name = test->getName();
    return name.substr(name.starts_with(scope) ? scope.size() : 0);
}

class Tally : public CppUnit::TestListener {
public:
    void startTest(CppUnit::Test* /*test*/) override {
        start_ = std::chrono::steady_clock::now();
        verdict_ = &passed_;
        details_.clear();
    }

    void addFailure(const CppUnit::TestFailure& failure) override {
        const bool skipped = dynamic_cast<const Skipped*>(failure.thrownException()) != nullptr;
        verdict_ = skipped && verdict_ != &failed_ ? &skipped_ : &failed_;
        if (const CppUnit::SourceLine where = failure.sourceLine(); where.isValid()) {
            details_ += fmt::format("{}:{}: ", where.fileName(), where.lineNumber());
        }
        details_ += failure.thrownException()->what();
    }

    void endTest(CppUnit::Test* test) override {
        const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start_;
        ++verdict_->count;
        fmt::print("{:4} {:6.2f} s  {}\n{}", verdict_->word, taken.count(), nameOf(test), details_);
        std::fflush(stdout);
    }

    // Returns the runner's exit status.
    int close() const {
        fmt::print("{} passed, {} failed, {} skipped\n", passed_.count, failed_.count,
                   skipped_.count);
        return failed_.count == 0 ? 0 : 1;
    }

private:
    struct Verdict {
        const char* word;
        int count = 0;
    };
    Verdict passed_{"ok"};
    Verdict failed_{"FAIL"};
    Verdict skipped_{"skip"};
    Verdict* verdict_ = &passed_;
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

    // The developer's own cache and settings neither shape the tests nor are changed by them.
    const Scratch home;
    for (const char* variable : {"XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME"}) {
        std::filesystem::create_directory(home.path(variable));  // ours, whoever owns `home`
        setenv(variable, home.path(variable).c_str(), 1);
    }

    Tally tally;
    CppUnit::TestResult result;
    result.addListener(&tally);
    for (CppUnit::Test* test : tests) test->run(&result);
    return tally.close();
}

}  // namespace
}  // namespace pca::test

int main(int argc, char** argv) {
    return pca::test::runTests({argv + 1, argv + argc});
}
