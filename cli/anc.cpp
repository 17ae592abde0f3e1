#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "analyzer/anc/acceptance.h"
#include "analyzer/anc/entry_list.h"
#include "analyzer/anc/new_entries.h"
#include "analyzer/model/model.h"
#include "cli/commands.h"
#include "cli/terminal.h"
#include "common/base/error.h"

namespace pca {
namespace {

struct AncCall {
    std::string element;  // empty for all
    std::optional<std::string> reason;
    std::vector<std::string> datafiles;
    bool onlyStale = false;
};

// Datafiles that the user did not name only help, so whatever is wrong with them is passed over.
Coverage coverageAtHand(const std::vector<std::string>& named) {
    Request request;
    request.query = "coverage";
    if (!named.empty()) return coverageOf(Model(named), request);
    std::vector<std::string> found;
    std::error_code failure;
    for (const auto& entry : std::filesystem::directory_iterator(".", failure)) {
        if (entry.path().extension() == ".pca") found.push_back(entry.path().filename());
    }
    std::ranges::sort(found);
    try {
        return found.empty() ? Coverage{} : coverageOf(Model(found), request);
    } catch (const Error&) {
        return {};
    }
}

// A name that only the compiler gives, such as one with a signature, is looked up as for `add`.
std::vector<ListedEntry> thoseIn(const std::string& element, std::vector<ListedEntry> listed,
                                 const Project& project, const Coverage& coverage) {
    std::vector<std::string> elements{element};
    const auto isOutside = [&](const ListedEntry& item) {
        return std::ranges::none_of(
            elements, [&](const std::string& each) { return item.isIn(each, project); });
    };
    if (std::ranges::all_of(listed, isOutside)) {
        try {
            for (const AncEntry& entry : entriesFor(element, project, coverage.modules)) {
                elements.push_back(fmt::format("{}/{}:{}-{}", project.directory(), entry.module,
                                               entry.first, entry.last));
            }
        } catch (const Error&) {
            return {};
        }
    }
    std::erase_if(listed, isOutside);
    return listed;
}

std::vector<ListedEntry> chosenEntries(const Project& project, const AncCall& call) {
    std::vector<ListedEntry> listed = listEntries(project);
    if (listed.empty()) return listed;
    const Coverage coverage = coverageAtHand(call.datafiles);
    for (const std::size_t entry : coverage.coveredEntries) {
        if (entry < listed.size() && listed[entry].whyStale.empty()) {
            listed[entry].whyStale = "its code is now covered";
        }
    }
    if (!call.element.empty()) listed = thoseIn(call.element, std::move(listed), project, coverage);
    std::erase_if(listed,
                  [&](const ListedEntry& item) { return call.onlyStale && item.whyStale.empty(); });
    return listed;
}

void add(const AncCall& call) {
    if (call.element.empty()) {
        throw UsageError("an element is missing: a routine, a module or MODULE:LINE[-LINE]");
    }
    if (!call.reason || call.reason->find_first_not_of(" \t\n") == std::string::npos) {
        throw UsageError("a reason is missing; say with --reason TEXT why no test need run this");
    }
    const Project project = findOrPlanProject();
    std::vector<AncEntry> entries =
        entriesFor(call.element, project, coverageAtHand(call.datafiles).modules);
    for (AncEntry& entry : entries) entry.reason = *call.reason;
    addEntries(project, entries);
    for (const AncEntry& entry : entries) {
        writeMessage(fmt::format("added to {}: {}", project.file, describe(entry)));
    }
}

void remove(const AncCall& call) {
    if (call.element.empty() && !call.onlyStale) {
        throw UsageError("an element is missing; or give --stale to remove all that are stale");
    }
    const Project project = findProject();
    const std::vector<ListedEntry> chosen = chosenEntries(project, call);
    if (chosen.empty() && !call.onlyStale) {
        throw Error(
            fmt::format("no ANC entry matches '{}'; pca anc list shows them", call.element));
    }
    if (chosen.empty()) return writeMessage("no ANC entry is stale");
    std::vector<AncEntry> entries;
    for (const ListedEntry& item : chosen) entries.push_back(item.entry);
    removeEntries(project, entries);
    for (const ListedEntry& item : chosen) {
        writeMessage(fmt::format("removed from {}: {}", project.file, item.describe()));
    }
}

void list(const AncCall& call) {
    const Project project = findProject();
    std::string text;
    for (const ListedEntry& item : chosenEntries(project, call)) {
        text += printable(item.describe() + ": " + item.entry.reason);
        if (!item.whyStale.empty()) text += printable(" [stale: " + item.whyStale + "]");
        text += '\n';
    }
    writeOutput(text);
    if (text.empty()) {
        writeMessage(project.file.empty() ? "there is no pca.xml here or above, so no ANC entry"
                                          : "there is no such ANC entry in " + project.file);
    }
}

}  // namespace

int runAnc(CommandLine& line) {
    AncCall call;
    line.option("--reason", "TEXT", "For add: why no test need run this code", call.reason);
    line.flag("--stale", "For list and remove: only entries whose code changed or is covered",
              call.onlyStale);
    line.option("--datafile", "FILE",
                "Tells where the sources are and what is covered (default: *.pca here)",
                call.datafiles);
    const std::vector<std::string> operands = line.parse();
    const std::string action = operands.empty() ? "" : operands.front();
    if (action != "add" && action != "remove" && action != "list") {
        throw UsageError("anc needs one of add, remove and list");
    }
    if (operands.size() > 2)
        throw UsageError("anc takes one element; quote it if it has wildcards");
    if (operands.size() == 2) call.element = operands.back();
    (action == "add" ? add : action == "remove" ? remove : list)(call);
    return 0;
}

}  // namespace pca
