// The window "PCA Help": one topic, those related to it, Back, and search.
#pragma once

#include <vector>

#include "common/help/library.h"
#include "common/motif/application.h"

namespace pca {

class HelpWindow {
public:
    HelpWindow(const Application& application, const HelpLibrary& library);
    HelpWindow(const HelpWindow&) = delete;
    HelpWindow& operator=(const HelpWindow&) = delete;

    void show(const HelpTopic& topic);

private:
    void visit(const HelpTopic& topic);
    void showCurrent();
    void listTopics();
    void follow(const XmListCallbackStruct& item);
    void browse(const XmListCallbackStruct& item);
    void showBestMatch();
    void showOverview();
    void goBack();
    void close();

    const HelpLibrary& library_;
    Widget shell_;
    Widget form_;
    std::vector<const HelpTopic*> history_;  // the last is shown
    std::vector<const HelpTopic*> listed_;
};

}  // namespace pca
