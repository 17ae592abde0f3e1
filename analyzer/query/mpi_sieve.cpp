#include "analyzer/query/mpi_sieve.h"

#include "analyzer/model/event_column.h"
#include "analyzer/query/mpi_facts.h"

namespace pca {

TraceSieve::TraceSieve(Selection& selection)
    : profile_(*selection.plan().profile), threadPasses_(profile_.threads.size(), true) {
    const Series& series = selection.plan().series.front();
    const std::vector<Node>& charged = selection.chargedFrames(series.charge);
    for (Node node = 0; node < charged.size(); ++node)
        stackPasses_.push_back(selection.stackPasses(node) && selection.framePasses(charged[node]));
    for (const auto& [viewpoint, passing] : selection.passingItems()) {
        const Dimension& dimension = selection.dimension(viewpoint);
        if (infoOf(viewpoint).basis == Basis::thread) {
            for (std::size_t thread = 0; thread < threadPasses_.size(); ++thread) {
                if (!passing[dimension.itemOf[thread]]) threadPasses_[thread] = false;
            }
            continue;
        }
        Test& test = tests_.emplace_back(Test{&series.facts->attribute(viewpoint)});
        for (const Item item : itemsOfCodes(dimension, *test.attribute))
            test.passes.push_back(passing[item]);
    }
}

bool TraceSieve::passes(const Strip& strip, const Stretch& stretch) const {
    const Shape& shape = strip.shapes[stretch.shape];
    const auto codeIn = [&](const Attribute& attribute) {
        if (attribute.viewpoint == Viewpoint::event)
            return eventBefore(profile_.runs[strip.run].events, (stretch.to + 999) / 1000);
        return isOfTimes(attribute.viewpoint) ? codeOf(attribute, shape, stretch)
                                              : codeOf(attribute, shape);
    };
    return stackPasses_[shape.stack] && threadPasses_[shape.thread] &&
           std::ranges::all_of(
               tests_, [&](const Test& test) { return test.passes[codeIn(*test.attribute)]; });
}

}  // namespace pca
