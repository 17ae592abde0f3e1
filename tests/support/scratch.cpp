#include "tests/support/scratch.h"

#include <fcntl.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>

#include "common/base/descriptor.h"
#include "common/base/error.h"
#include "tests/support/command.h"

namespace pca::test {

namespace fs = std::filesystem;

std::string readFile(const std::string& path) {
    return Descriptor::open(path, O_RDONLY).readAll();
}

void writeFile(const std::string& path, std::string_view bytes) {
    fs::create_directories(fs::absolute(path).parent_path());
    Descriptor::open(path, O_WRONLY | O_CREAT | O_TRUNC).writeAll(bytes);
}

Scratch::Scratch() : path_(fs::canonical(fs::temp_directory_path()) / "pca-test-XXXXXX") {
    if (mkdtemp(path_.data()) == nullptr) throwSystemError(path_);
    // An unprivileged Command must be able to work here, and root can anyway.
    if (geteuid() == 0 && chown(path_.c_str(), unprivilegedId, unprivilegedId) != 0) {
        throwSystemError(path_);
    }
}

Scratch::~Scratch() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

std::string Scratch::write(const std::string& name, std::string_view bytes) const {
    writeFile(path(name), bytes);
    return path(name);
}

std::string Scratch::writeScript(const std::string& name, std::string_view text) const {
    fs::permissions(write(name, text), fs::perms{0755});
    return path(name);
}

}  // namespace pca::test
