// A list of single calls as CSV or JSON, piece by piece, since the whole can take gigabytes.
#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

#include "analyzer/chart/call_list.h"

namespace pca {

using TextSink = std::function<void(std::string_view)>;

// Both write the first `count` calls, of which the list must have as many.
void writeCsv(CallList& list, std::size_t count, const TextSink& write);
void writeJson(CallList& list, std::size_t count, const TextSink& write);

}  // namespace pca
