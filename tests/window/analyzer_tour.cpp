#include "tests/window/analyzer_tour.h"

#include "common/catalog/questions.h"
#include "tests/support/made_mpi.h"
#include "tests/window/analyzer_checks.h"
#include "tests/window/counted_run.h"
#include "tests/window/solver_run.h"

namespace pca::test {

std::string addRunsOfEveryQuery(const Desktop& desktop) {
    buildTally(desktop);
    outputOfShell(desktop,
                  "pca collect -o solver.pca -q counts,calls -- ./tally &&"
                  "pca collect -o solver.pca -q services,io,faults,tasks -- "
                  "sh -c 'cat tally.c tally.c | sort > sorted; sleep 0.01'");
    MadeMpi(2, {"0 30 - main;solve", "0 5 MPI_Send main send=1 bytes=64", "1 10 - main;solve",
                "1 25 MPI_Recv main receive=0 bytes=64"})
        .appendTo(desktop.home().path("solver.pca"));
    addSolverRun(desktop.home(), "");
    return "solver.pca";
}

void tourAnalyzer(const Desktop& desktop,
                  const std::function<void(const Driver&, const std::string& shown)>& look) {
    const RunningWindow window(desktop, "pca-analyzer", {addRunsOfEveryQuery(desktop)});
    const auto visit = [&](const std::string& dialog, const std::string& button = "Cancel") {
        window.await(dialog);
        look(window, dialog);
        window.dismiss(dialog, button);
    };
    window.selectedRow("chart");
    look(window, "analyzerWindow");
    for (const std::string name : {"open", "add", "baseline", "merge"}) {
        window.chooseItem("analyzerFileMenu", name + "Item");
        visit(name + "Dialog");
    }
    for (const auto& [name, item] : {std::pair<std::string, std::string>{"saveChart", "save_svg"},
                                     {"export", "export_lcov"}}) {
        window.click("analyzerFileMenu");
        window.chooseItem(name + "Menu", item);
        visit(name + "Dialog");
    }
    window.click("analyzerFileMenu");
    window.chooseItem("exportMenu", "export_lcov");
    window.fill("exportDialog.Text", "sorted");
    window.click("exportDialog.OK");
    visit("replaceDialog");
    window.dismiss("exportDialog", "Cancel");
    window.chooseItem("analyzerFileMenu", "importItem");
    window.fill("importDialog.Text", "sorted");
    visit("importDialog", "OK");
    visit("importIntoDialog");
    window.chooseItem("analyzerFileMenu", "runsItem");
    window.click("removeRuns");
    visit("removeRunsDialog");
    visit("runsDialog");
    window.chooseOption("metric", "several");
    visit("metricsDialog");
    window.chooseItem("filterMenu", "keepStacksItem");
    window.click("filters");
    visit("filterDialog");
    window.chooseItem("sourceMenu", "locateItem");
    visit("locateDialog");
    for (const std::string tab : {"tree", "flame", "source"}) {
        showChart(window, tab);
        look(window, "analyzerWindow");
    }

    window.chooseOption("question", "elapsed-time");  // which has other viewpoints
    for (const Category& category : categories()) {
        awaitCommand(window, "pca");
        look(window, "analyzerWindow");
        window.chooseOption("category", std::string(category.name));
        window.awaitText("category.OptionButton", std::string(category.title));
    }
    awaitCommand(window, "pca");
    look(window, "analyzerWindow");
    window.chooseOption("question", "mpi-messages");
    awaitCommand(window, "messages");
    look(window, "analyzerWindow");
    window.chooseOption("category", "coverage");
    awaitCommand(window, "coverage");
    showChart(window, "source");
    window.click("accept");
    window.fill("ancReason", "a tour");
    visit("ancDialog", "OK");
    window.click("unaccept");
    visit("unacceptDialog");
}

}  // namespace pca::test
