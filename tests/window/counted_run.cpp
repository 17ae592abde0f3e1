#include "tests/window/counted_run.h"

#include "tests/support/paths.h"

namespace pca::test {

void buildTally(const Desktop& desktop) {
    desktop.home().write("tally.c", R"(static int sum;
static void leaf(void) { ++sum; }
static void step(int i) {
    if (i % 2 == 0)
        leaf();
}
static void rare(void) { --sum; }
void excused(void) {  // LCOV_EXCL_LINE
}  // LCOV_EXCL_LINE
int main(int argc, char** argv) {
    for (int i = 0; i < 1000; ++i)
        step(i);
    if (argc > 1)
        rare();
    return 0;
}
)");
    outputOf(desktop.command({"cc", "-g", "-o", "tally", "tally.c"}));
}

void addTallyRun(const Desktop& desktop, const Words& arguments) {
    Words words{pcaPath(), "collect", "-q", "counts,calls", "--", "./tally"};
    words.insert(words.end(), arguments.begin(), arguments.end());
    outputOf(desktop.command(words));
}

}  // namespace pca::test
