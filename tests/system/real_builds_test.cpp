// The hard cases that are about sources and debug information, in every build and under every
// query.
#include <cppunit/extensions/HelperMacros.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>

#include "tests/support/assertions.h"
#include "tests/support/paths.h"
#include "tests/support/skip.h"
#include "tests/system/builds.h"
#include "tests/system/count_checks.h"
#include "tests/system/queries.h"
#include "tests/system/truth.h"

namespace pca::test {
namespace {

namespace fs = std::filesystem;

Words compilerWith(const Build& build, const std::string& source, const Words& options) {
    Words words = build.compiler(source);
    words.insert(words.end(), {"-pthread", "-D_GNU_SOURCE"});
    words.insert(words.end(), options.begin(), options.end());
    return words;
}

struct Marked {
    std::string source;  // in tests/programs/counted
    std::string marks;   // the file whose missed lines are marked, if any
    Words options{};
    Words arguments{};
};

const std::vector<Marked> markedPrograms{
    {"odd_code.c", "odd_code.c", {"-ffunction-sections", "-Wl,--gc-sections"}},
    {"shapes.c", "shapes.c"},
    {"noise.cpp", "noise.cpp"},
    {"copies.cpp", "copies.h"},
    {"races.c", "", {}, {"inEightThreads"}},
    {"races.c", "", {}, {"inShortThreads"}},
    {"races.c", "", {}, {"acrossForks"}}};

void tryMarked(const Marked& marked, const Build& build) {
    const Scratch scratch;
    const Command program = launched(
        {marked.arguments}, {compile(scratch, compilerWith(build, marked.source, marked.options),
                                     "counted/" + marked.source)});
    const Outcome plain = run(program);
    assertStatus(0, plain);
    std::vector<Query> queries = querySets();
    std::ranges::copy_if(singleQueries(), std::back_inserter(queries), &Query::isExact);
    for (const Query& query : queries) {
        const Recording recording(program, query.options());
        assertSameBehaviour(plain, recording.outcome());
        if (query.countsLines() && !marked.marks.empty())
            assertCoverageAsMarked(recording.datafile(), "counted/" + marked.marks);
        if (!query.has("counts") && !query.has("calls")) continue;
        const Report entries = recording.report({"-q", query.has("calls") ? "calls" : "counts"});
        for (const auto& [routine, count] : truths(plain, "count"))
            CPPUNIT_ASSERT_EQUAL_MESSAGE(query.name, count, entries.value({{"routine", routine}}));
    }
}

// One way of building or keeping family.c, in a directory of its own.
class Form {
public:
    explicit Form(const Build& build) : build_(build) {}

    void withOptions(const Words& options) {
        program_ = compile(scratch_, compilerWith(build_, "family.c", options), "family.c");
    }

    void withDebugLink() {
        moveDebugTo(scratch_.path("program.debug"));
        outputOf({{"objcopy", "--add-gnu-debuglink=" + scratch_.path("program.debug"), program_}});
    }

    // The system's directory of debug files is replaced, in a private mount namespace.
    void withBuildId() {
        fs::create_directories(scratch_.path("debug/.build-id/12"));
        moveDebugTo(scratch_.path("debug/.build-id/12/3456789a.debug"));
        launcher_ = {"unshare",
                     geteuid() == 0 ? "-m" : "-rm",
                     "sh",
                     "-c",
                     R"(mount --bind "$0" /usr/lib/debug && exec "$@")",
                     scratch_.path("debug")};
        if (run(launched({{"true"}}, launcher_)).exitCode != 0)
            skip("this user cannot mount on /usr/lib/debug in a namespace");
    }

    void withoutLines() {
        withOptions({});
        outputOf({{"strip", "--strip-debug", program_}});
        hasLines_ = false;
    }

    void inTreeThatMoved() {
        for (const std::string file : {"family.c", "modes.h", "truth.h", "plugin_host.h"})
            scratch_.write("old/src/" + file, readFile(sourcePath("tests/programs/" + file)));
        fs::create_directory(scratch_.path("old/build"));
        outputOf({.words = compilerWith(build_, "family.c",
                                        {"-ffile-prefix-map=" + scratch_.path("old") + "=.",
                                         scratch_.path("old/src/family.c"), "-o", "program"}),
                  .directory = scratch_.path("old/build")});
        fs::rename(scratch_.path("old"), scratch_.path("new"));
        program_ = scratch_.path("new/build/program");
    }

    void tryUnderEveryQuery() const {
        for (const Query& query : querySets()) collect(query);
        for (const Query& query : querySets()) check(query, {});
    }

    void tryRebuiltAndDeleted() {
        for (const Words& options : {Words{}, {"-fstack-protector-all"}}) {
            withOptions(options);
            for (const Query& query : querySets()) collect(query);
        }
        fs::remove(program_);
        for (const Query& query : querySets()) {
            for (const char* run : {"1", "2"}) check(query, {"--run", run});
        }
    }

private:
    void moveDebugTo(const std::string& file) {
        withOptions({"-Wl,--build-id=0x123456789a"});
        outputOf({{"objcopy", "--only-keep-debug", program_, file}});
        outputOf({{"strip", program_}});
    }

    void collect(const Query& query) const {
        const Outcome outcome = run(
            launched(collecting({{program_, "works"}}, scratch_.path(query.name), query.options()),
                     launcher_));
        assertStatus(0, outcome);
        CPPUNIT_ASSERT_EQUAL(std::string("works is done\n"), outcome.output);
        if (!hasLines_ && query.isExact()) assertContains(outcome.errors, "-g");
    }

    // `works` computes, and writes its truth, on one line.
    void check(const Query& query, Words options) const {
        if (!hasLines_ && query.isExact()) return;
        const std::string datafile = scratch_.path(query.name);
        options.insert(options.end(), {"-q", query.first()});
        options.insert(options.end(),
                       {"--where", query.isExact() ? "routine=works" : "stack=works"});
        CPPUNIT_ASSERT_MESSAGE(query.name, Report(datafile, options).total() > 0);
        if (!hasLines_) return;
        options.insert(options.end(), {"--by", "line", "--charge", "own-code"});
        const auto isOurLine = [](const Json& row) {
            const std::string module = row["module"].text();
            return (module.ends_with("family.c") || module.ends_with("truth.h")) &&
                   row["line"].text() != "null";
        };
        CPPUNIT_ASSERT_MESSAGE(query.name,
                               std::ranges::any_of(Report(datafile, options).rows(), isOurLine));
    }

    Build build_;
    Scratch scratch_;
    std::string program_;
    Words launcher_;
    bool hasLines_ = true;
};

}  // namespace

class RealBuildsTest : public CppUnit::TestFixture {
    CPPUNIT_TEST_SUITE(RealBuildsTest);
    CPPUNIT_TEST_SUITE_ADD_CUSTOM_TESTS(addBuilds);
    CPPUNIT_TEST_SUITE_END();

    static void addBuilds(TestSuiteBuilderContextType& suite) {
        for (const Build& build : everyBuild()) {
            const auto add = [&](const std::string& name, std::function<void()> body) {
                suite.addTest(new TableTest("RealBuildsTest::all: " + name + " " + build.name(),
                                            std::move(body)));
            };
            const auto addForm = [&](const std::string& name,
                                     const std::function<void(Form&)>& make) {
                add(name, [=] {
                    Form form(build);
                    make(form);
                    form.tryUnderEveryQuery();
                });
            };
            for (const Marked& marked : markedPrograms) {
                add(marked.arguments.empty() ? marked.source : marked.arguments[0],
                    [=] { tryMarked(marked, build); });
            }
            for (const std::string option : {"-gdwarf-4", "-gdwarf-5", "-gz", "-gsplit-dwarf"})
                addForm(option, [=](Form& form) { form.withOptions({option}); });
            addForm("debuglink", &Form::withDebugLink);
            addForm("build ID", &Form::withBuildId);
            addForm("stripped", &Form::withoutLines);
            addForm("moved tree", &Form::inTreeThatMoved);
            add("rebuilt and deleted", [=] { Form(build).tryRebuiltAndDeleted(); });
        }
    }
};

CPPUNIT_TEST_SUITE_REGISTRATION(RealBuildsTest);

}  // namespace pca::test
