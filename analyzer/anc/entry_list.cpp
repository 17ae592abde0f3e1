#include "analyzer/anc/entry_list.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <set>
#include <utility>

#include "analyzer/anc/acceptance.h"
#include "analyzer/anc/new_entries.h"
#include "analyzer/query/pattern.h"
#include "common/base/error.h"
#include "common/base/text_file.h"

namespace pca {
namespace {

namespace fs = std::filesystem;

std::string pathOf(const std::string& module, const Project& project) {
    return (fs::path(project.directory()) / module).lexically_normal();
}

void checkModule(const Project& project, const std::string& module,
                 std::vector<ListedEntry>& listed) {
    std::string text;
    try {
        text = readRegularFile(pathOf(module, project));
    } catch (const Error& error) {
        for (ListedEntry& item : listed) {
            if (item.entry.module == module) {
                item.whyStale = std::string("its module cannot be read: ") + error.what();
            }
        }
        return;
    }
    const Acceptance acceptance = findAcceptance(project, pathOf(module, project), linesOf(text));
    for (const StaleEntry& stale : acceptance.stale) listed[stale.entry].whyStale = stale.why;
    for (const AcceptedLines& lines : acceptance.accepted) {
        if (!lines.entry || listed[*lines.entry].entry.isOfWholeModule()) continue;
        listed[*lines.entry].first = lines.first;
        listed[*lines.entry].last = lines.last;
    }
}

bool givesWay(const ListedEntry& old, const AncEntry& fresh) {
    if (old.entry.module != fresh.module || old.entry.routine != fresh.routine ||
        old.entry.code.empty() != fresh.code.empty()) {
        return false;
    }
    if (!old.whyStale.empty() && fresh.code.empty()) return true;
    return old.first == fresh.first && old.last == fresh.last;
}

}  // namespace

std::string ListedEntry::describe() const {
    AncEntry moved = entry;
    moved.first = first;
    moved.last = last;
    // Overloads have only their lines to tell them apart.
    const bool isRoutine = entry.code.empty() && first > 0;
    return pca::describe(moved) + (isRoutine ? fmt::format(":{}-{}", first, last) : "");
}

bool ListedEntry::isIn(const std::string& element, const Project& project) const {
    const std::string path = pathOf(entry.module, project);
    const auto isItsModule = [&](const std::string& pattern) {
        return matchesPath(pattern, entry.module) ||
               (pattern.find('/') != std::string::npos && matchesPath(pattern, path)) ||
               project.nameOf(fs::absolute(pattern)) == entry.module;
    };
    if (const auto lines = parseLinePattern(element); lines && !lines->module.empty()) {
        return isItsModule(lines->module) && first <= lines->last && lines->first <= last;
    }
    return isItsModule(element) ||
           (!entry.routine.empty() && namesRoutine(element, entry.routine, path));
}

std::vector<ListedEntry> listEntries(const Project& project) {
    std::vector<ListedEntry> listed;
    std::set<std::string> modules;
    for (const AncEntry& entry : project.entries) {
        listed.push_back({entry, entry.first, entry.last, ""});
        modules.insert(entry.module);
    }
    for (const std::string& module : modules) checkModule(project, module, listed);
    return listed;
}

void addEntries(const Project& project, const std::vector<AncEntry>& entries) {
    editEntries(project.file, [&](std::vector<AncEntry>& stored) {
        Project current = project;
        current.entries = std::exchange(stored, {});
        for (const ListedEntry& old : listEntries(current)) {
            if (std::ranges::none_of(entries,
                                     [&](const AncEntry& fresh) { return givesWay(old, fresh); })) {
                stored.push_back(old.entry);
            }
        }
        stored.insert(stored.end(), entries.begin(), entries.end());
    });
}

void removeEntries(const Project& project, const std::vector<AncEntry>& entries) {
    editEntries(project.file, [&](std::vector<AncEntry>& stored) {
        std::erase_if(
            stored, [&](const AncEntry& entry) { return std::ranges::count(entries, entry) > 0; });
    });
}

}  // namespace pca
