#include "common/datafile/content_hash.h"

#include "common/datafile/frame.h"

namespace pca {

ContentHash hashContent(std::string_view bytes) {
    constexpr std::uint64_t known = std::uint64_t{1} << 63;
    return ContentHash{known | std::uint64_t{bytes.size()} << 32 | checksum(bytes)};
}

}  // namespace pca
