#include "common/motif/help_window.h"

#include <X11/Shell.h>
#include <Xm/List.h>
#include <Xm/Text.h>

#include "common/base/printable.h"
#include "common/help/plain_text.h"
#include "common/motif/callback.h"
#include "common/motif/widgets.h"

namespace pca {
namespace {

void underlineTerms(Widget text, const HelpTopic& topic) {
    XmTextPosition at = 0;
    for (const HelpBlock& block : topic.blocks) {
        std::string start = block.term + ": " + block.text.substr(0, block.text.find(' '));
        if (!block.term.empty() && XmTextFindString(text, at, start.data(), XmTEXT_FORWARD, &at)) {
            XmTextSetHighlight(text, at, at + displayWidth(block.term),
                               XmHIGHLIGHT_SECONDARY_SELECTED);
        }
    }
}

}  // namespace

HelpWindow::HelpWindow(const Application& application, const HelpLibrary& library)
    : library_(library),
      shell_(XtVaCreatePopupShell("helpShell", topLevelShellWidgetClass, application.shell(),
                                  XmNtitle, "PCA Help", XmNiconName, "PCA Help", XmNdeleteResponse,
                                  XmUNMAP, nullptr)),
      form_(application.fetch("helpWindow", shell_)) {
    addCallback<&HelpWindow::goBack>(child(form_, "helpBack"), activated, *this);
    addCallback<&HelpWindow::showOverview>(child(form_, "helpOverview"), activated, *this);
    addCallback<&HelpWindow::close>(child(form_, "helpClose"), activated, *this);
    addCallback<&HelpWindow::listTopics>(child(form_, "helpSearch"), valueChanged, *this);
    addCallback<&HelpWindow::showBestMatch>(child(form_, "helpSearch"), activated, *this);
    addCallback<&HelpWindow::browse>(child(form_, "helpTopics"), itemBrowsed, *this);
    addCallback<&HelpWindow::follow>(child(form_, "helpTopics"), itemChosen, *this);
    XtVaSetValues(form_, XmNcancelButton, child(form_, "helpClose"), XmNinitialFocus,
                  child(form_, "helpToolbar"), nullptr);
    setResource(child(form_, "helpToolbar"), XmNinitialFocus, child(form_, "helpSearch"));
    placeInShell(form_);
}

void HelpWindow::show(const HelpTopic& topic) {
    visit(topic);
    XmTextSetString(child(form_, "helpSearch"), std::string().data());
    XtPopup(shell_, XtGrabNone);
    XMapRaised(XtDisplay(shell_), XtWindow(shell_));
}

void HelpWindow::visit(const HelpTopic& topic) {
    if (history_.empty() || history_.back() != &topic) history_.push_back(&topic);
    showCurrent();
}

void HelpWindow::showCurrent() {
    const HelpTopic& topic = *history_.back();
    setLabel(child(form_, "helpTitle"), topic.title);
    Widget text = child(form_, "helpText");
    XmTextSetString(text, plainText(topic, unlimitedWidth).data());
    underlineTerms(text, topic);
    XtSetSensitive(child(form_, "helpBack"), history_.size() > 1);
    listTopics();
}

void HelpWindow::listTopics() {
    const std::string words = textOf(child(form_, "helpSearch"));
    const auto topics =
        words.empty() ? library_.relatedTo(*history_.back()) : library_.search(words);
    setLabel(child(form_, "helpTopicsHeading"), words.empty()    ? "Related topics"
                                                : topics.empty() ? "Nothing found"
                                                                 : "Topics found");
    if (topics == listed_) return;
    listed_ = topics;
    Widget list = child(form_, "helpTopics");
    XmListDeleteAllItems(list);
    for (const HelpTopic* topic : listed_) {
        XmListAddItemUnselected(list, compound(topic->title).get(), 0);
    }
}

void HelpWindow::follow(const XmListCallbackStruct& item) {
    if (item.item_position > 0) visit(*listed_.at(item.item_position - 1));
}

// The arrow keys must be able to pass over a topic.
void HelpWindow::browse(const XmListCallbackStruct& item) {
    if (item.event && item.event->type == ButtonRelease) follow(item);
}

void HelpWindow::showBestMatch() {
    if (!listed_.empty()) visit(*listed_.front());
}

void HelpWindow::showOverview() {
    if (const HelpTopic* overview = library_.find("overview")) show(*overview);
}

void HelpWindow::goBack() {
    if (history_.size() > 1) history_.pop_back();
    showCurrent();
}

void HelpWindow::close() {
    XtPopdown(shell_);
}

}  // namespace pca
