#include "collector/window/element_dialogs.h"

#include <algorithm>

#include "common/base/error.h"
#include "common/catalog/name_patterns.h"

namespace pca {
namespace {

constexpr ChosenList::Labels chosenElements{"Chosen Elements", "Element",
                                            "None yet. Select one on the left and press Add."};
constexpr ChosenList::Labels chosenEvents{
    "Events", "Set by", "None yet. Select the routine that begins a phase, and press Add.", "Name"};

bool isListed(const ProgramListing& listing, const std::string& element) {
    return std::ranges::any_of(listing.modules, [&](const ListedModule& module) {
        return module.element == element ||
               std::ranges::count(module.routines, element, &ListedRoutine::element) > 0;
    });
}

}  // namespace

ElementDialog::ElementDialog(const Application& application, const Kind& kind, View view,
                             const Measurement& measurement, std::function<void()> applied)
    : PickDialog(application, kind, measurement, std::move(applied)) {
    if (view == View::tree) {
        offer(tree_);
        return;
    }
    offer(list_);
    order_.emplace(addTool("routineOrder"), [this](const std::string& key) {
        list_.sortByName(key == "name");
        narrow();
    });
    order_->show({{"module", "Module"}, {"name", "Name"}}, "module");
}

// Where the program only starts others, as make does, nothing can be known before it runs.
std::string ElementDialog::checked(const std::string& element) {
    if (const auto lines = parseLinePattern(element)) requireValidLines(*lines, element);
    if (listing().modules.empty() || isListed(listing(), element)) return element;
    try {
        ask({"--only", element});
    } catch (const Error& failure) {
        throw Error(std::string(failure.what()) +
                    ".\nGive a routine, a source file or file:line; wildcards such as *name* help. "
                    "If it is in a plug-in or another program, add that with File > Select Image.");
    }
    return element;
}

SpecificElementsDialog::SpecificElementsDialog(const Application& application, View view,
                                               const Measurement& measurement, CodeRange& range,
                                               std::function<void()> applied)
    : ElementDialog(application,
                    {view == View::tree ? "moduleTreeDialog" : "routineListDialog", "Element",
                     chosenElements},
                    view, measurement, std::move(applied)),
      range_(range) {}

void SpecificElementsDialog::keep(const std::vector<std::string>& chosen) {
    range_.elements = chosen;
    if (!chosen.empty()) {
        range_.kind = CodeRange::specificElements;
    } else if (range_.kind == CodeRange::specificElements) {
        range_.kind = CodeRange::allLines;
    }
}

EventsDialog::EventsDialog(const Application& application, Measurement& measurement,
                           std::function<void()> applied)
    : ElementDialog(application, {"eventsDialog", "Element", chosenEvents}, View::list, measurement,
                    std::move(applied)),
      events_(measurement.options.events),
      name_(addToEntry("eventName")) {
    addToEntry("eventNameLabel");
    addsOnReturn(name_.widget());
}

std::string EventsDialog::checked(const std::string& element) {
    const std::string name = name_.value().empty() ? element : name_.value();
    if (name.find('=') != std::string::npos) {
        throw Error("Name: give the event a name that has no = in it.");
    }
    const std::string event = name + '=' + ElementDialog::checked(element);
    name_.set("");
    return event;
}

}  // namespace pca
