// GNAT's encoding of names: pkg__worker_typeTB is the body of task type pkg.worker_type.
// libiberty's decoder gives up on task, entry and block names, which are where Ada programs run.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace pca {

// Empty if GNAT cannot have made the name. Overloads lose their numbers.
std::optional<std::string> decodeAda(std::string_view encoded);

}  // namespace pca
