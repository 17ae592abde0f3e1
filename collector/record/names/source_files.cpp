#include "collector/record/names/source_files.h"

#include <fcntl.h>
#include <sys/stat.h>

#include <optional>
#include <tuple>

#include "common/base/error.h"
#include "common/datafile/content_hash.h"
#include "common/datafile/file_window.h"
#include "common/datafile/frame.h"

namespace pca {
namespace {

struct Source {
    std::string text;
    timespec modified{};
};

// A relative path is relative to we know not what, and a unit may name /dev/stdin as its source.
std::optional<Source> tryRead(const std::string& path) {
    constexpr off_t largest = largestArchive / 4;  // text, archive and frame are in memory at once
    struct stat status {};
    if (!path.starts_with('/') || stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode) ||
        status.st_size > largest) {
        return std::nullopt;
    }
    try {
        const Descriptor file = Descriptor::open(path, O_RDONLY | O_NONBLOCK);
        std::string text = readAt(file, 0, status.st_size);
        // Asked again, so that an edit during the reading shows.
        if (fstat(file.get(), &status) != 0) return std::nullopt;
        return Source{std::move(text), status.st_mtim};
    } catch (const Error&) {
        return std::nullopt;
    }
}

}  // namespace

ContentHash hashOfSource(const std::string& path, const ElfFile& image) {
    const std::optional<Source> source = tryRead(path);
    const timespec& built = image.status().st_mtim;
    if (!source || std::tie(source->modified.tv_sec, source->modified.tv_nsec) >
                       std::tie(built.tv_sec, built.tv_nsec)) {
        return {};
    }
    return hashContent(source->text);
}

void SourceKeeper::keep(const std::map<std::string, ContentHash>& modules) {
    for (const auto& [path, hash] : modules) {
        if (hash == ContentHash{} || !dealtWith_.insert(hash).second) continue;
        if (definitions_.hasSource(hash)) continue;
        std::optional<Source> source = tryRead(path);
        if (source && hashContent(source->text) == hash) {
            writer_.append(hash, SourceText{std::move(source->text)});
        }
    }
}

}  // namespace pca
