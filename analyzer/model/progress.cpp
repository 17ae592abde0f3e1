#include "analyzer/model/progress.h"

namespace pca {
namespace {

thread_local Progress* current = nullptr;

}  // namespace

void Progress::adopt(Progress* progress) {
    current = progress;
}

Progress* Progress::ofThisThread() {
    return current;
}

void Progress::step(std::size_t done, std::size_t all) {
    if (current == nullptr) return;
    if (current->cancelled_) throw Cancelled();
    if (all > 0) current->fraction_ = static_cast<double>(done) / static_cast<double>(all);
}

}  // namespace pca
