#include "analyzer/anc/new_entries.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "analyzer/anc/anchor.h"
#include "analyzer/query/pattern.h"
#include "common/base/error.h"
#include "common/base/text_file.h"
#include "common/datafile/content_hash.h"

namespace pca {
namespace {

namespace fs = std::filesystem;
using Paths = std::set<std::string>;
using Entries = std::vector<AncEntry>;

bool isFile(const fs::path& path) {
    std::error_code failure;
    return fs::is_regular_file(path, failure);
}

Paths sourcesUnder(const std::string& directory) {
    Paths paths;
    std::error_code failure;
    for (fs::recursive_directory_iterator entry(
             directory, fs::directory_options::skip_permission_denied, failure);
         entry != fs::recursive_directory_iterator(); entry.increment(failure)) {
        if (entry->path().filename().string().starts_with('.')) {
            entry.disable_recursion_pending();
        } else if (syntaxOf(entry->path()) && isFile(entry->path())) {
            paths.insert(entry->path());
        }
    }
    return paths;
}

class Source {
public:
    Source(const std::string& path, const Project& project)
        : name_(project.nameOf(path)),
          text_(readRegularFile(path)),
          outline_(path, linesOf(text_)) {}

    const Outline& outline() const { return outline_; }
    ContentHash hash() const { return hashContent(text_); }
    AncEntry placed(AncEntry entry) const {
        entry.module = name_;
        entry.source = static_cast<std::uint64_t>(hash());
        return entry;
    }

private:
    std::string name_;
    std::string text_;
    Outline outline_;
};

class Search {
public:
    Search(const Project& project, const std::vector<ModuleCoverage>& measured)
        : project_(project), measured_(measured) {
        for (const ModuleCoverage& module : measured) {
            const std::string path = fs::absolute(project.locate(module.module.path));
            if (isFile(path)) measuredPaths_.insert(path);
        }
    }

    Entries find(const std::string& element) {
        if (const auto lines = parseLinePattern(element); lines && !lines->module.empty()) {
            requireValidLines(*lines, element);
            return ofLines(*lines);
        }
        Entries entries;
        if (!syntaxOf(element) || element.find(" in ") != std::string::npos) {
            entries = ofRoutines(element, measuredPaths_);
            if (entries.empty()) entries = ofMeasuredRoutines(element);
            if (entries.empty()) entries = ofRoutines(element, tree());
        }
        if (!entries.empty()) return entries;
        for (const std::string& path : modulesCalled(element)) {
            entries.emplace_back().module = project_.nameOf(path);
        }
        return entries;
    }

private:
    const Paths& tree() {
        if (!tree_) tree_ = sourcesUnder(project_.directory());
        return *tree_;
    }

    Paths modulesCalled(const std::string& pattern) {
        if (isFile(pattern) && (syntaxOf(pattern) || pattern.find('.', 1) != std::string::npos)) {
            return {fs::absolute(pattern).lexically_normal()};
        }
        const auto among = [&](Paths paths) {
            std::erase_if(paths, [&](const std::string& path) {
                return !matchesPath(pattern, project_.nameOf(path)) &&
                       !(pattern.find('/') != std::string::npos && matchesPath(pattern, path));
            });
            return paths;
        };
        Paths found = among(measuredPaths_);
        if (found.empty()) found = among(tree());
        return found;
    }

    Entries ofLines(const LinePattern& lines) {
        Entries entries;
        for (const std::string& path : modulesCalled(lines.module)) {
            const Source source(path, project_);
            entries.push_back(source.placed(withContext(project_.nameOf(path), [&] {
                return anchorLines(source.outline(), lines.first, lines.last);
            })));
        }
        return entries;
    }

    Entries ofRoutines(const std::string& pattern, const Paths& paths) const {
        Entries entries;
        for (const std::string& path : paths) {
            std::optional<Source> source;
            try {
                source.emplace(path, project_);
            } catch (const Error&) {
                continue;  // one that cannot be read should not keep the others from being searched
            }
            for (const RoutineText& routine : source->outline().routines) {
                if (namesRoutine(pattern, routine.name, path)) {
                    entries.push_back(source->placed(anchorRoutine(source->outline(), routine)));
                }
            }
        }
        return entries;
    }

    // By the compiler's names, which the text may not show: signatures, and what macros make.
    Entries ofMeasuredRoutines(const std::string& pattern) const {
        Entries entries;
        for (const ModuleCoverage& module : measured_) {
            const std::string path = fs::absolute(project_.locate(module.module.path));
            for (const RoutineCoverage& routine : module.routines) {
                if (!namesRoutine(pattern, routine.name, path) &&
                    !namesRoutine(pattern, routine.name + routine.signature, path)) {
                    continue;
                }
                const Source source(path, project_);
                const RoutineText* text =
                    source.outline().routineAround(routine.line, routine.line);
                if (!text || text->first != routine.line ||
                    std::ranges::count(module.module.hashes, source.hash()) == 0) {
                    throw Error(fmt::format(
                        "cannot tell which lines of {0} are {1}; name them, as in {0}:{2}-LAST",
                        project_.nameOf(path), routine.name, routine.line));
                }
                entries.push_back(source.placed(anchorRoutine(source.outline(), *text)));
            }
        }
        return entries;
    }

    const Project& project_;
    const std::vector<ModuleCoverage>& measured_;
    Paths measuredPaths_;
    std::optional<Paths> tree_;
};

}  // namespace

bool namesRoutine(const std::string& pattern, const std::string& routine,
                  const std::string& module) {
    const Syntax syntax = syntaxOf(module).value_or(Syntax::braces);
    Places places;
    places.modules = {Module{}, Module{module, false, {}}};
    const Routine named{.name = routine,
                        .signature = "",
                        .language = syntax == Syntax::braces ? Language::cpp : Language::ada,
                        .module = 1};
    return matchesRoutine(pattern, named, places) ||
           matchesRoutine("*[:.]" + pattern, named, places);
}

AncEntry entryForRoutineAt(const std::string& path, std::uint32_t line, const Project& project) {
    const Source source(path, project);
    const RoutineText* routine = source.outline().routineAround(line, line);
    if (routine == nullptr) {
        throw Error(fmt::format("cannot tell which routine holds {}:{}; accept its lines instead",
                                project.nameOf(path), line));
    }
    return source.placed(anchorRoutine(source.outline(), *routine));
}

std::vector<AncEntry> entriesFor(const std::string& element, const Project& project,
                                 const std::vector<ModuleCoverage>& measured) {
    const Entries entries = Search(project, measured).find(element);
    if (entries.empty()) {
        throw Error(fmt::format(
            "no routine or module under {} matches '{}'; give the path of a source file, as in "
            "FILE:LINE, or a datafile of the program with --datafile",
            project.directory(), element));
    }
    // To excuse more than was meant would go unnoticed.
    const auto other = std::ranges::find_if(
        entries, [&](const AncEntry& entry) { return entry.module != entries.front().module; });
    if (other != entries.end() && element.find_first_of("*?[") == std::string::npos) {
        throw Error(fmt::format(
            "'{}' fits both {} and {}; give the module's path, for a routine as 'NAME in PATH', or "
            "use * for all",
            element, entries.front().module, other->module));
    }
    return entries;
}

}  // namespace pca
