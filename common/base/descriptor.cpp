#include "common/base/descriptor.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>

#include "common/base/error.h"

namespace pca {

Descriptor::~Descriptor() {
    if (number_ >= 0) close(number_);
}

Descriptor Descriptor::tryOpen(const std::string& path, int flags) {
    return Descriptor(::open(path.c_str(), flags | O_CLOEXEC, 0666));
}

Descriptor Descriptor::open(const std::string& path, int flags) {
    Descriptor opened = tryOpen(path, flags);
    if (!opened) throwSystemError(path);
    return opened;
}

std::string Descriptor::readAll() const {
    std::string bytes;
    std::array<char, 16384> buffer;
    for (;;) {
        const ssize_t count = TEMP_FAILURE_RETRY(read(number_, buffer.data(), buffer.size()));
        if (count < 0) throw Error(std::generic_category().message(errno));
        if (count == 0) return bytes;
        bytes.append(buffer.data(), count);
    }
}

void Descriptor::writeAll(std::string_view bytes) const {
    while (!bytes.empty()) {
        const ssize_t count = TEMP_FAILURE_RETRY(write(number_, bytes.data(), bytes.size()));
        if (count < 0) throw Error(std::generic_category().message(errno));
        bytes.remove_prefix(count);
    }
}

Descriptor lockDirectoryOf(const std::string& path) {
    Descriptor directory =
        Descriptor::tryOpen(path.substr(0, path.rfind('/') + 1) + ".", O_RDONLY | O_DIRECTORY);
    if (directory) flock(directory.get(), LOCK_EX);
    return directory;
}

std::optional<std::string> tryReadFile(const std::string& path) {
    const Descriptor file = Descriptor::tryOpen(path, O_RDONLY);
    if (!file) return std::nullopt;
    try {
        return file.readAll();
    } catch (const Error&) {
        return std::nullopt;
    }
}

}  // namespace pca
