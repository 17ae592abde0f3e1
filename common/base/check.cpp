#include "common/base/check.h"

#include <fmt/core.h>

#include <stdexcept>

namespace pca {

void failCheck(const char* invariant, std::source_location where) {
    throw std::logic_error(fmt::format("a fault in PCA at {}:{}: expected that {}",
                                       where.file_name(), where.line(), invariant));
}

}  // namespace pca
