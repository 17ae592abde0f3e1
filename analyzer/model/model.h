// Open datafiles, as they were at that moment. To see runs that came later, open them again.
//
// Opening reads only what lists the runs. Measurements are decoded when a chart first needs them,
// and kept for the next chart of the same runs. Every function may be called from any thread.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "analyzer/model/reading.h"
#include "analyzer/model/run.h"

namespace pca {

class OpenDatafile;
struct Profile;

class Model {
public:
    // Leaves out, with a warning, any that cannot be read or is no datafile. Throws Error if that
    // is all of them.
    explicit Model(std::vector<std::string> paths);
    Model(Model&&) noexcept;
    Model& operator=(Model&&) noexcept;
    ~Model();

    const std::vector<std::string>& paths() const;
    // File by file, oldest first, without the removed ones.
    const std::vector<Run>& runs() const;
    // Files and damage that opening skipped, as sentences for the user.
    const std::vector<std::string>& warnings() const;

    // How Request::runs and messages name it: "3", or "b.pca:3" among several files.
    std::string referenceTo(const Run& run) const;
    // The runs with this number, reference or name, or "all". Throws Error if there is none.
    std::vector<const Run*> runsCalled(const std::string& text) const;

    // For what reads a run's records as they are.
    const OpenDatafile& fileOf(const Run& run) const;
    // Its images, processes and threads, each once and in the order of their ids.
    Roster rosterOf(const Run& run) const;
    // Whether it had probes in lines, and not just at the entries of routines.
    bool countedLines(const Run& run) const;
    // `runs` are in the order of runs().
    std::shared_ptr<const Profile> profileOf(const std::vector<const Run*>& runs,
                                             const Needs& needs) const;
    std::optional<std::string> keptSource(ContentHash hash) const;

private:
    struct Contents;
    std::unique_ptr<Contents> contents_;
};

}  // namespace pca
