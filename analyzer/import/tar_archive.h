// The members of a tar file, gzipped or not. No library will do, since CubeW 4.8 wrote wrong
// checksums in the headers.
#pragma once

#include <zlib.h>

#include <cstdint>
#include <string>
#include <vector>

#include "analyzer/import/allowance.h"
#include "common/base/release_with.h"

namespace pca {

class TarArchive {
public:
    struct Member {
        std::string name;  // without directories
        std::uint64_t offset = 0;
        std::uint64_t size = 0;
    };

    // Goes through all of it. Throws Error if it is cut short, or no tar file.
    TarArchive(const std::string& path, Allowance& allowance);

    const std::vector<Member>& members() const { return members_; }
    // In a gzipped file, going back costs as much as starting again.
    std::string read(const Member& member);

private:
    std::string readAt(std::uint64_t offset, std::uint64_t size);  // fewer at the end

    Owned<gzFile_s, gzclose> file_;
    std::vector<Member> members_;
};

// One gzip or zlib stream, which must give exactly `size` bytes. Throws Error.
std::string inflated(std::string_view packed, std::uint64_t size);

}  // namespace pca
