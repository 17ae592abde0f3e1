// Decides which images are counted, and has them rewritten.
#pragma once

#include <list>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "collector/patch/rewriting.h"
#include "collector/record/image.h"
#include "collector/record/names/name_keeper.h"

namespace pca {

struct EventElement {
    std::string name;
    std::string element;
};

struct ProbeOptions {
    bool counts = false;
    Probing probing = Probing::lines;  // or entries
    bool tracesCalls = false;
    std::vector<std::string> only;     // elements; none for everything
    std::vector<EventElement> events;  // numbered from 1

    bool any() const { return counts || !events.empty(); }
};

// Of those given with --only and --event.
struct ElementProblems {
    std::vector<std::string> unmatched;
    std::set<std::string> unprobed;  // events in routines that could not be rewritten
};

// Safe for several threads.
class Instrumenter {
public:
    Instrumenter(ProbeOptions options, NamingOptions naming, const DiskCache& cache);

    // Null unless it is an own image. Sets RunImage::counters, if the run counts.
    std::shared_ptr<const Rewriting> rewritingOf(RunImage& image);

    const ProbeOptions& options() const { return options_; }

    ElementProblems elementProblems();

private:
    std::shared_ptr<const Rewriting> make(const RunImage& image);
    ProbeChoice choose(const RunImage& image, const std::vector<BodyExtent>& bodies);

    ProbeOptions options_;
    NamingOptions naming_;
    const DiskCache& cache_;
    std::mutex mutex_;
    // A test suite runs a few programs over and over, or very many once each. Newest first.
    std::list<std::pair<std::uint32_t, std::shared_ptr<const Rewriting>>> recent_;
    std::set<std::string> matched_;
    std::set<std::string> unprobed_;
};

}  // namespace pca
