// Which frames are the user's own: those of own images that have a line, less what the system and
// the toolchain put there, and as --include and --exclude, and after them pca.xml, say.
#pragma once

#include <vector>

#include "analyzer/model/places.h"
#include "analyzer/query/request.h"
#include "common/settings/project.h"

namespace pca {

// By site.
std::vector<bool> findOwnCode(const Places& places, const Request& request, const Project& project);

}  // namespace pca
