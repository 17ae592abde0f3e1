// Questions that only imported data answers. The Analyzer offers them, and the Collector cannot.
#pragma once

#include "common/catalog/queries.h"
#include "common/catalog/questions.h"

namespace pca {

// Those of categories(), and then theirs.
std::span<const Category> categoriesWithImported();

inline bool isCollected(const Question& question) {
    return !queryNamed(question.query).isImported();
}

}  // namespace pca
