#include "tests/window/setup_tour.h"

#include "collector/jobs/job.h"
#include "tests/support/paths.h"
#include "tests/support/scorep_stand_in.h"

namespace pca::test {

void openSetup(const Driver& collector) {
    collector.chooseItem("optionsMenu", "setupItem");
    collector.await("setupWindow");
}

void tourSetup(const Driver& collector, const std::function<void(const std::string&)>& look) {
    const auto visit = [&](const std::string& button, const std::string& dialog) {
        collector.click(button);
        collector.await(dialog);
        look(dialog);
        collector.dismiss(dialog, "Cancel");
    };
    const std::string golden = sourcePath("tests/golden/job-v1.xml");
    writeFile(collector.text("directory") + "/.local/state/pca/job-" + readJob(golden).key + ".xml",
              readFile(golden));
    openSetup(collector);
    collector.awaitText("jobList.row", "4711");
    look("setupWindow");
    visit("deleteJob", "deleteJobDialog");

    const Scratch scratch;
    collector.click("startNew");
    collector.click("withScorep");
    collector.click("findScorep");
    collector.click("browseScorep");
    collector.fill("prefixDialog.Text", installScorep(scratch, "scorep", {"7.1", "gcc", ""}));
    look("prefixDialog");
    collector.dismiss("prefixDialog", "OK");
    collector.awaitText("toolNote", "possibly usable");
    look("setupWindow");
    for (const char* page : {"instrumentationPage", "measurementPage"}) {
        collector.click("proceed");
        collector.await(page);
        look("setupWindow");
    }
    visit("browseFilter", "scorepFilterDialog");
    collector.dismiss("setupWindow", "setupClose");
}

}  // namespace pca::test
