// A project's pca.xml: what is its own code, where its sources are, and what is excused from
// testing. It is meant for version control, so its paths are relative to the file.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace pca {

// Code that is acceptably not covered: a module, a routine of it, or lines. Only the module and
// the reason are required. analyzer/anc/ makes entries, and finds their code again.
struct AncEntry {
    std::string module;   // as Project::nameOf gives it
    std::string routine;  // empty for a whole module, and for lines outside every routine
    std::string reason;

    std::string code;                  // the first of its lines; empty for a routine or a module
    std::uint32_t length = 1;          // in lines of code
    std::uint64_t digest = 0;          // of a range's or a routine's code; 0 if any will do
    std::vector<std::string> context;  // the lines before, as many as tell it from its like
    std::uint32_t occurrence = 1;      // of that code in the routine,
    std::uint32_t occurrences = 1;     // and how many there were

    // Where it was when it was made, and the ContentHash of the module at that time.
    std::uint32_t first = 0;
    std::uint32_t last = 0;
    std::uint64_t source = 0;

    bool isOfWholeModule() const { return routine.empty() && code.empty(); }
    bool operator==(const AncEntry&) const = default;
};

struct PathMapping {
    std::string from;  // a directory as the debug information has it
    std::string to;

    bool operator==(const PathMapping&) const = default;
};

// Each `module` below is a path as a datafile has it. A default Project changes nothing.
struct Project {
    std::string file;  // absolute; empty if there is none
    std::vector<std::string> includeGlobs;
    std::vector<std::string> excludeGlobs;
    std::vector<PathMapping> mappings;
    std::vector<AncEntry> entries;

    std::string directory() const;
    // Where the module's text is now: by a mapping, or for a relative path beside the file.
    std::string locate(const std::string& module) const;
    // That place, relative to the file, as printable text.
    std::string nameOf(const std::string& module) const;
    bool includes(const std::string& module) const;
    bool excludes(const std::string& module) const;

    bool operator==(const Project&) const = default;
};

// The pca.xml in `directory` or the nearest above; a default Project if there is none.
// Throws Error, "FILE: line N: cause", if it is malformed.
Project findProject(const std::string& directory = ".");

// The same, but without a file it has the name that a new one should get: at the top of the
// working tree of Git that `directory` is in, or else in `directory`.
Project findOrPlanProject(const std::string& directory = ".");

// Reads the file afresh, or starts it, and lets `change` add and remove entries. All else in it
// stays. Writers take turns, and the file is replaced in one step or, on an Error, not at all.
void editEntries(const std::string& file,
                 const std::function<void(std::vector<AncEntry>&)>& change);

// What takes a module to the file that it is now, and with it all of the tree that moved.
// Throws Error if that is no file, or has another name.
PathMapping mappingFor(const std::string& module, const std::string& file);

// Writes as editEntries does. The mapping goes before the others, and replaces one that is from the
// same directory.
void addMapping(const Project& project, PathMapping mapping);

}  // namespace pca
