// Programs that tell of their own entries, built in the ways that bend machine code most.
#include <cppunit/extensions/HelperMacros.h>

#include <sstream>
#include <utility>

#include "tests/support/assertions.h"
#include "tests/support/skip.h"
#include "tests/system/builds.h"
#include "tests/system/count_checks.h"
#include "tests/system/queries.h"
#include "tests/system/truth.h"

namespace pca::test {
namespace {

struct Trial {
    std::string source;  // in tests/programs/idioms
    std::string compiler;
};

// Their labels are jumped to from other routines, or the kernel knows them by address.
const std::set<std::string> mayBeLeft{"byBuiltinSetjmp", "byNestedRoutine", "isBrokenOff"};

// Each of these once broke a program, or went uncounted.
std::vector<Trial> quickTrials() {
    return {{"jumps.c", "gcc"},
            {"jumps.c", "gcc -O2 -mcmodel=large"},
            {"jumps.c", "gcc -O2 -fsplit-stack"},
            {"linkage.c", "gcc -O2"},
            {"sequences.c", "gcc -O2"},
            {"resumptions.cpp", "clang-16 -O1 -fsanitize=function"}};
}

std::vector<Trial> allTrials() {
    std::vector<Trial> trials{
        {"jumps.c", "gcc -mcmodel=large -fcf-protection"},
        {"jumps.c", "gcc -O2 -mcmodel=large -fno-pie -no-pie"},
        {"jumps.c", "clang-16 -O2 -mcmodel=large"},
        {"jumps.c", "gcc -O2 -mindirect-branch=thunk-inline -mfunction-return=thunk-inline"},
        {"linkage.c", "gcc -fsplit-stack -fuse-ld=gold"},
        {"linkage.c", "clang-16 -O2 -fbasic-block-sections=all"},
        {"resumptions.cpp", "gcc -O1 -fsanitize=thread"},
        {"resumptions.cpp", "gcc -O2 -mcmodel=large"},
        {"resumptions.cpp", "clang-16 -O1 -fsanitize=thread"},
        {"sequences.c", "clang-16 -O2 -fuse-ld=lld"},
        {"sequences.c", "gcc -static"},
        {"parallel.c", "gcc -fopenmp"},
        {"parallel.c", "gcc -O2 -fopenmp"},
        {"loading.c", "gcc"},
        {"loading.c", "clang-16 -O2"},
        {"loading.c", "gcc -O2 -mtls-dialect=gnu2"},
        {"loading.c", "gcc -O2 -ftls-model=initial-exec -fno-plt"},
        {"loading.c", "gcc -O2 -Wl,-Ttext-segment=0x3000000000"}};
    for (const char* compiler : {"gcc -O2 -static",
                                 "gcc -fno-pie -no-pie",
                                 "gcc -Os -fno-pie -no-pie",
                                 "gcc -O3 -flto",
                                 "gcc -O2 -fcf-protection -fno-plt",
                                 "gcc -O2 -pg",
                                 "gcc -O2 -pg -mfentry -fpatchable-function-entry=7,5",
                                 "gcc -O2 -finstrument-functions",
                                 "gcc -O2 -mindirect-branch=thunk -mfunction-return=thunk",
                                 "gcc -O2 -Wl,-z,noseparate-code,-z,pack-relative-relocs",
                                 "gcc -O2 -ffunction-sections -fuse-ld=gold -Wl,--icf=all",
                                 "gcc -O2 -fno-asynchronous-unwind-tables",
                                 "gcc -O1 -fsanitize=undefined",
                                 "clang-16",
                                 "clang-16 -Oz -gsplit-dwarf",
                                 "clang-16 -O2 -fno-pie -no-pie",
                                 "clang-16 -O3 -flto=thin",
                                 "clang-16 -O2 -ffunction-sections -fuse-ld=lld -Wl,--icf=all",
                                 "clang-16 -O2 -mretpoline",
                                 "clang-16 -O2 -fsanitize=kcfi",
                                 "clang-16 -O1 -fsanitize=undefined"}) {
        for (const char* source : {"jumps.c", "linkage.c", "resumptions.cpp"})
            trials.push_back({source, compiler});
    }
    return trials;
}

Command built(const Trial& trial, const Scratch& scratch, const Scratch& forLibrary) {
    Words words;
    std::istringstream given(trial.compiler + " -g -pthread -D_GNU_SOURCE");
    for (std::string word; given >> word;) words.push_back(word);
    if (trial.source.ends_with(".cpp")) {
        words[0] = words[0] == "gcc" ? "g++" : "clang++-16";
        words.emplace_back("-std=c++20");
    }
    const std::string source = "idioms/" + trial.source;
    Command program{.words = {compile(scratch, words, source)}, .directory = scratch.path()};
    if (trial.source == "loading.c") {
        words.insert(words.end(), {"-DLIBRARY", "-shared", "-fPIC"});
        program.words.push_back(compile(forLibrary, words, source));
    }
    return program;
}

void checkEntries(const Outcome& plain, const Report& report) {
    const std::set<std::string> left = notInstrumented(report);
    for (const std::string& routine : left)
        CPPUNIT_ASSERT_MESSAGE(routine + " is not instrumented", mayBeLeft.contains(routine));
    CPPUNIT_ASSERT(!truths(plain, "count").empty());
    for (const auto& [routine, count] : truths(plain, "count")) {
        if (!left.contains(routine))
            CPPUNIT_ASSERT_EQUAL_MESSAGE(routine, count, report.value({{"routine", routine}}));
    }
}

void tryOut(const Trial& trial) {
    const Scratch scratch;
    const Scratch forLibrary;
    const Command program = built(trial, scratch, forLibrary);
    const Outcome plain = run(program);
    assertStatus(0, plain);
    std::vector<Query> queries{querySets()[1]};
    if (runsMatrix())
        queries = {querySets()[0], querySets()[1], querySets()[2], singleQueries()[1]};
    for (const Query& query : queries) {
        const Recording recording(program, query.options());
        assertSameBehaviour(plain, recording.outcome());
        CPPUNIT_ASSERT_EQUAL(std::string("[]"), recording.run()["omissions"].text());
        for (const std::string exact : {"counts", "calls"}) {
            if (query.has(exact)) checkEntries(plain, recording.report({"-q", exact}));
        }
    }
}

// In the routines of one program that have a source file, but for those that PCA left.
double callgrindsInstructions(const Command& program, const std::set<std::string>& left) {
    outputOf(launched(program, {requireTool("valgrind"), "--tool=callgrind", "--skip-plt=no",
                                "--compress-strings=no", "--callgrind-out-file=costs"}));
    std::map<std::string, std::string> place;
    double sum = 0;
    bool ofCall = false;  // the next line of costs is a callee's
    std::istringstream lines(readFile(program.directory + "/costs"));
    for (std::string line; std::getline(lines, line);) {
        if (const std::size_t equals = line.find('='); equals != std::string::npos) {
            place[line.substr(0, equals)] = line.substr(equals + 1);
            ofCall = line.starts_with("calls=");
        } else if (line.find_first_of("0123456789+-*") == 0 && !std::exchange(ofCall, false) &&
                   place["ob"].ends_with("/program") && place["fl"] != "???" &&
                   !left.contains(place["fn"].substr(0, place["fn"].find('\'')))) {
            sum += std::stod(line.substr(line.find(' ')));
        }
    }
    return sum;
}

void compareWithCallgrind(const Trial& trial) {
    const Scratch scratch;
    const Command program = built(trial, scratch, scratch);
    const Report report = Recording(program, {"-q", "counts"}).report({"--metric", "instructions"});
    CPPUNIT_ASSERT_EQUAL(callgrindsInstructions(program, notInstrumented(report)), report.total());
}

}  // namespace

class IdiomsTest : public CppUnit::TestFixture {
    CPPUNIT_TEST_SUITE(IdiomsTest);
    CPPUNIT_TEST_SUITE_ADD_CUSTOM_TESTS(addTrials);
    CPPUNIT_TEST_SUITE_ADD_CUSTOM_TESTS(addPeers);
    CPPUNIT_TEST(aRoutinesOwnSystemCallsAreSeenAndCounted);
    CPPUNIT_TEST(anEventMayLieBesideASystemCall);
    CPPUNIT_TEST_SUITE_END();

    static void addTrials(TestSuiteBuilderContextType& suite) {
        for (const auto& trials :
             {quickTrials(), runsMatrix() ? allTrials() : std::vector<Trial>{}}) {
            for (const Trial& trial : trials) {
                suite.addTest(
                    new TableTest("IdiomsTest::entries: " + trial.source + " by " + trial.compiler,
                                  [=] { tryOut(trial); }));
            }
        }
    }

    static void addPeers(TestSuiteBuilderContextType& suite) {
        if (!runsMatrix()) return;
        for (const Trial& trial : std::vector<Trial>{{"jumps.c", "gcc"},
                                                     {"jumps.c", "gcc -O2 -mcmodel=large"},
                                                     {"jumps.c", "clang-16 -Os -gdwarf-4"},
                                                     {"resumptions.cpp", "gcc -O2"},
                                                     {"../counted/checked.f90", "gfortran -O2"}}) {
            suite.addTest(
                new TableTest("IdiomsTest::instructions: " + trial.source + " by " + trial.compiler,
                              [=] { compareWithCallgrind(trial); }));
        }
    }

    Command linkage() const { return built({"linkage.c", "gcc -O2"}, scratch_, scratch_); }

    void aRoutinesOwnSystemCallsAreSeenAndCounted() {
        const Recording recording(linkage(), {"-q", "counts,services"});
        CPPUNIT_ASSERT_EQUAL(
            3.0,
            recording.report({"-q", "services", "--by", "service"}).value({{"service", "kill"}}));
        const int line = std::stoi(lineHolding("idioms/linkage.c", "SYS_kill"));
        CPPUNIT_ASSERT_EQUAL(
            3.0, valuesByLine(recording.datafile(), "linkage.c", {"-q", "counts"})[line]);
    }

    void anEventMayLieBesideASystemCall() {
        const Recording recording(linkage(), {"-q", "services", "--event", "direct=callsKernel"});
        CPPUNIT_ASSERT_EQUAL(3.0, recording.report({"--by", "service", "--where", "event=direct"})
                                      .value({{"service", "kill"}}));
    }

    Scratch scratch_;
};

CPPUNIT_TEST_SUITE_REGISTRATION(IdiomsTest);

}  // namespace pca::test
