#include "analyzer/window/file_watch.h"

#include <sys/stat.h>

namespace pca {

FileWatch::FileWatch(std::vector<std::string> paths) : paths_(std::move(paths)) {
    for (const std::string& path : paths_) {
        struct stat status {};
        stat(path.c_str(), &status);
        stamps_.push_back({static_cast<std::int64_t>(status.st_ino), status.st_size,
                           status.st_mtim.tv_sec, status.st_mtim.tv_nsec});
    }
}

}  // namespace pca
