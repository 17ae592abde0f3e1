// Spreads independent jobs over the processors.
#pragma once

#include <cstddef>
#include <functional>

namespace pca {

// Calls work(0) to work(count - 1), and passes on an exception once all have ended.
void inParallel(std::size_t count, const std::function<void(std::size_t)>& work);

}  // namespace pca
