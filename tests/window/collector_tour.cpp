#include "tests/window/collector_tour.h"

#include "tests/window/setup_tour.h"

namespace pca::test {

void tourCollector(const Driver& window, const std::function<void(const std::string&)>& look) {
    const auto visit = [&](const std::string& dialog, const std::string& button = "Cancel") {
        window.await(dialog);
        look(dialog);
        window.dismiss(dialog, button);
    };
    for (const auto& [button, dialog] : {std::pair{"browseProgram", "programDialog"},
                                         {"browseDirectory", "directoryDialog"},
                                         {"browseInputFile", "inputFileDialog"},
                                         {"browseDatafile", "openDatafileDialog"}}) {
        window.click(button);
        visit(dialog);
    }
    window.chooseItem("collectorFileMenu", "newDatafileItem");
    window.fill("newDatafileDialog.Text", "tally");
    look("newDatafileDialog");
    window.click("newDatafileDialog.OK");
    visit("appendDialog");
    window.chooseItem("collectorFileMenu", "recentItem");
    visit("recentDialog");
    window.chooseItem("collectorFileMenu", "imageItem");
    window.click("browseImage");
    visit("imageFileDialog");
    visit("imageDialog");

    for (const std::string name :
         {"collectionName", "coverageRange", "interval", "events", "runControl"}) {
        window.chooseItem("optionsMenu", name + "Item");
        visit(name + "Dialog");
    }
    window.chooseItem("optionsMenu", "countingRangeItem");
    window.click("byModule");
    visit("moduleTreeDialog");
    window.click("byRoutine");
    window.click("pickAdd");
    visit("warningDialog", "OK");
    visit("routineListDialog");
    visit("countingRangeDialog");

    tourSetup(window, look);

    window.fill("program", "cat");
    window.click("start");
    window.click("stop");
    visit("stopDialog", "OK");
    window.await("start", &ShownWidget::isSensitive);
    window.chooseItem("helpMenu", "onVersionItem");
    visit("versionDialog", "OK");
    window.chooseItem("helpMenu", "overviewItem");
    visit("helpWindow", "helpClose");
}

}  // namespace pca::test
