#include "common/base/error.h"

#include <cerrno>
#include <system_error>

namespace pca {

void throwSystemError(const std::string& activity) {
    const std::string cause = std::generic_category().message(errno);
    throw Error(activity + ": " + cause);
}

}  // namespace pca
