// The files that people may edit: settings, and sources with the entries that excuse their code.

#include <filesystem>

#include "analyzer/anc/acceptance.h"
#include "analyzer/anc/anchor.h"
#include "analyzer/anc/entry_list.h"
#include "collector/jobs/job.h"
#include "common/base/check.h"
#include "common/base/text_file.h"
#include "common/settings/measurement.h"
#include "common/settings/state_file.h"
#include "tests/fuzz/target.h"
#include "tests/support/paths.h"

namespace pca::test {
namespace {

const std::string inC = R"text(#define TWICE(x) \
    { x; x; }
namespace a::b {
Point::Point() : x{0} { puts(R"x(})x"); }  /* LCOV_EXCL_START */
bool operator<(A a, B<int> b) { return '"'; }  // LCOV_EXCL_STOP
}
void usage() {}
#if A
int load(int n) {
#else
int load(long n) {
#endif
    if (!p || n < 0) {
        fail("é");  // LCOV_EXCL_BR_LINE
    }
}
)text";
const std::string inAda = R"(package body P.Q is
   function "+" (A : T) return T is begin return A'Last; end "+"; -- LCOV_EXCL_LINE
   task body W is
   begin
      Put ('"');
   end;
end P.Q;
)";
const std::string inFortran = R"(module m
  interface
    subroutine s
    end subroutine
  end interface
contains
  real function f(x) ! LCOV_EXCL_START
10  print *, 'it''s'
  end function
end
)";

// ---- A piece is a file of settings.

std::vector<Pieces> settingsSeeds(const Scratch& /*scratch*/) {
    std::vector<Pieces> seeds;
    for (const std::string name : {"project", "measurement", "job", "datafiles"})
        seeds.push_back({readFile(sourcePath("tests/golden/" + name + "-v1.xml"))});
    seeds.push_back(
        {"<!DOCTYPE pca [<!ENTITY a \"src\"><!ENTITY b \"&a;/&a;\">]>\n"
         "<pca><anc module=\"&b;\" reason=\"r\"><code>&b;<![CDATA[<]]></code></anc></pca>"});
    return seeds;
}

void useProject() {
    const Project project = findProject();
    for (const char* module : {"/build/x/src/a.c", "src/a.c", ""}) {
        project.includes(module);
        project.excludes(module);
    }
    for (const ListedEntry& listed : listEntries(project)) {
        listed.isIn("a.c:3-9", project);
        listed.isIn(listed.describe(), project);
    }
    AncEntry added;
    added.module = "src/new.c";
    added.reason = "<new>";
    editEntries(project.file, [&](std::vector<AncEntry>& entries) { entries.push_back(added); });
    addMapping(project, {"/from", "/to"});
    Project expected = project;
    expected.entries.push_back(added);
    std::erase_if(expected.mappings, [](const PathMapping& old) { return old.from == "/from"; });
    expected.mappings.insert(expected.mappings.begin(), {"/from", "/to"});
    std::optional<Project> edited;
    allowingError([&] { edited = findProject(); });
    check(edited == expected, "an edit of pca.xml changes nothing else");
}

void readSettings(const Pieces& pieces, Dice& /*dice*/, const Scratch& scratch) {
    if (pieces.empty()) return;
    scratch.write("src/a.c", inC);
    const std::string path = scratch.write("pca.xml", pieces.front());
    allowingError([&] { readStateFile(path, "datafiles"); });
    allowingError([&] { jobText(readJob(path)); });
    allowingError([&] {
        const auto again = [&](const Measurement& measurement) {
            return readMeasurement(scratch.write("again.xml", measurementText(measurement)));
        };
        // The first saving gives an empty setting its default.
        const Measurement saved = again(readMeasurement(path));
        check(again(saved) == saved, "settings are read back as they were saved");
    });
    useProject();
}

// ---- A piece is a source file.

std::vector<Pieces> sourceSeeds(const Scratch& /*scratch*/) {
    return {{inC}, {inAda}, {inFortran}};
}

void readSource(const Pieces& pieces, Dice& dice, const Scratch& /*scratch*/) {
    if (pieces.empty()) return;
    const std::string name = dice.word({"a.cpp", "a.cpp", "a.adb", "a.f90", "a.f"});
    const std::vector<std::string> lines = linesOf(pieces.front());
    findAcceptance(Project(), name, lines);
    const Outline outline(name, lines);
    for (const RoutineText& routine : outline.routines)
        findAnchor(outline, anchorRoutine(outline, routine));
    const std::uint32_t first = 1 + dice.below(lines.size());
    const AncEntry entry = anchorLines(outline, first, first + dice.below(3));
    const Whereabouts where = findAnchor(outline, entry);
    check(where.found.size() == 1 && where.found.front().first == entry.first,
          "an entry is found again in the text that it was made from");
}

}  // namespace

const FuzzTarget settingsTarget{"settings", settingsSeeds, mutateText, readSettings};
const FuzzTarget sourceTarget{"source", sourceSeeds, mutateText, readSource};

}  // namespace pca::test
