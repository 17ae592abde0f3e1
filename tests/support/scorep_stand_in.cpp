#include "tests/support/scorep_stand_in.h"

#include <fmt/core.h>

#include "tests/support/made_cube.h"
#include "tests/support/skip.h"

namespace pca::test {
namespace {

constexpr const char* score = R"(#!/bin/sh
for last; do :; done
test -f "$last" || { echo "ERROR: there is no input file '$last'" >&2; exit 1; }
cat <<END

Estimated aggregate size of event trace:                   48MB
Estimated requirements for largest trace buffer (max_buf): 24MB
Estimated memory requirements (SCOREP_TOTAL_MEMORY):       26MB

flt     type max_buf[B]    visits time[s] time[%] time/visit[us]  region
         ALL 24,000,024 2,000,002    3.00   100.0           1.50  ALL
END
case " $* " in *" -g "*)
    printf 'SCOREP_REGION_NAMES_BEGIN\n  EXCLUDE step\nSCOREP_REGION_NAMES_END\n' >initial_scorep.filter
esac
)";

constexpr const char* wrapper = R"(#!/bin/sh
test "$SCOREP_WRAPPER" = off && exec gcc "$@"
exec gcc "$@" -DPREFIX="\"${0%/bin/*}\"" "${0%/bin/*}/runtime.c"
)";

constexpr const char* runtime = R"(#include <stdlib.h>
int scorep_subsystems;
__attribute__((destructor)) static void finish(void) { system("'" PREFIX "/finish'"); }
)";

constexpr const char* finish = R"(#!/bin/sh
test "${SLURM_PROCID:-0}" = 0 || exit
mkdir "$SCOREP_EXPERIMENT_DIRECTORY"
cp "${0%/*}/profile.cubex" "$SCOREP_EXPERIMENT_DIRECTORY"
env >"$SCOREP_EXPERIMENT_DIRECTORY/variables"
)";

std::string configureLine(const char* option, const std::string& value) {
    return value.empty() ? "" : fmt::format("{:32}'{}={}' \\\n", "", option, value);
}

}  // namespace

std::string configSummaryOf(const ScorepBuild& build) {
    return fmt::format(R"(Configure command:
  ../configure                  '--prefix=/opt/site' \
{}{}                                'CFLAGS=-O2 -g'

Configuration summary:
  Score-P {}:
    Platform:                   linux (auto detected)

    Score-P (backend):
      PAPI support:             {}
      Unwinding support:        \
                                {}
      Compiler wrappers:        scorep-gcc

    Score-P (score):
      PAPI support:             {}
)",
                       configureLine("--with-nocross-compiler-suite", build.compiler),
                       configureLine("--with-mpi", build.mpi), build.version,
                       build.hasPapi ? "yes, using -lpapi" : "no",
                       build.hasUnwinding ? "yes" : "no, yesterday's libunwind is too old",
                       build.hasPapi ? "no" : "yes");
}

std::string installScorep(const Scratch& scratch, const std::string& name,
                          const ScorepBuild& build) {
    scratch.writeScript(name + "/bin/scorep-info",
                        "#!/bin/sh\ntest \"$1\" = config-summary && /bin/cat <<'END'\n" +
                            configSummaryOf(build) + "END\n");
    scratch.writeScript(name + "/bin/scorep-score", score);
    scratch.writeScript(name + "/bin/scorep-gcc", wrapper);
    scratch.write(name + "/runtime.c", runtime);
    scratch.writeScript(name + "/finish", finish);
    const MadeCube profile{.nodes = {{"main"}, {"step", 0}},
                           .metrics = {{.name = "time", .own = {{1}, {2}}}}};
    scratch.write(name + "/profile.cubex", profile.bytes({}));
    return scratch.path(name);
}

void writeApp(const Scratch& scratch) {
    scratch.write("app.c", R"(#include <stdio.h>
int main(int count, char** words) {
    for (int i = 1; i < count; ++i) printf("[%s]", words[i]);
    puts("");
}
)");
    scratch.write("Makefile", "CC = gcc\napp: app.c\n\t$(CC) -g -o app app.c\n");
}

void writeModule(const Scratch& scratch, const std::string& name, const std::string& lines) {
    scratch.write("modules/" + name, "#%Module\n" + lines + '\n');
}

std::map<std::string, std::string> withModulesOf(const Scratch& scratch) {
    requireFile("/usr/share/modules/init/bash");
    return {{"MODULESHOME", "/usr/share/modules"},
            {"MODULEPATH", scratch.path("modules")},
            {"LOADEDMODULES", ""}};
}

}  // namespace pca::test
