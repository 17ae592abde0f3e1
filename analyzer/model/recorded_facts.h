// The loaders of the queries that record each thing as it happens. Each has a file of its own.
#pragma once

#include "analyzer/model/profile_loader.h"

namespace pca {

Facts loadServiceFacts(std::span<const RunSource> sources, const Detail& detail, Profile& profile);
Facts loadIoFacts(std::span<const RunSource> sources, const Detail& detail, Profile& profile);
Facts loadFaultFacts(std::span<const RunSource> sources, const Detail& detail, Profile& profile);
Facts loadSwitchFacts(std::span<const RunSource> sources, const Detail& detail, Profile& profile);

// What the first two start from: the source of the query's calls, and their attributes `service`,
// `error` and `duration` in the first three columns of codes.
enum CallColumn : std::uint8_t { serviceCode, errorCode, durationCode, callColumnCount };
std::shared_ptr<CallSource> startCallFacts(std::string_view query,
                                           std::span<const RunSource> sources, const Detail& detail,
                                           Profile& profile, Facts& facts);
void finishCallFacts(Facts& facts);

}  // namespace pca
