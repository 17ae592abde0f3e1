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

struct CountingOptions : ProbeChoice {
    std::vector<std::string> only;  // elements; none for everything
};

// Safe for several threads.
class Instrumenter {
public:
    Instrumenter(CountingOptions options, NamingOptions naming, const DiskCache& cache);

    // Null unless it is an own image. Sets Image::counters.
    std::shared_ptr<const Rewriting> rewritingOf(Image& image);

    bool tracesCalls() const { return options_.tracesCalls; }

    // Of those given with --only.
    std::vector<std::string> unmatchedElements();

private:
    std::shared_ptr<const Rewriting> make(const Image& image);
    std::vector<bool> choose(const Image& image, const std::vector<BodyExtent>& bodies);

    CountingOptions options_;
    NamingOptions naming_;
    const DiskCache& cache_;
    std::mutex mutex_;
    // A test suite runs a few programs over and over, or very many once each. Newest first.
    std::list<std::pair<std::uint32_t, std::shared_ptr<const Rewriting>>> recent_;
    std::set<std::size_t> matched_;
};

}  // namespace pca
