// pca-otf2 TRACE NAME COMMENT writes the frames of a trace's run to standard output.
//
// It is a program of its own so that `pca` starts without libotf2, and because that library trusts
// its input: a damaged trace can make it crash, loop or ask for any amount of memory.
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>

#include "analyzer/import/otf2_import.h"
#include "common/base/descriptor.h"

namespace pca {
namespace {

namespace fs = std::filesystem;

int fail(std::string_view message) {
    return write(STDERR_FILENO, message.data(), message.size()) < 0 ? 2 : 1;
}

// With the definitions and the directory of events that are named after the anchor file.
std::uint64_t sizeOfTrace(fs::path anchor) {
    std::uint64_t size = 0;
    std::error_code failure;
    const auto add = [&](const fs::path& file) {
        const std::uint64_t bytes = fs::file_size(file, failure);
        if (!failure) size += bytes;
    };
    add(anchor.replace_extension(".def"));
    for (const fs::path& file : fs::directory_iterator(anchor.replace_extension(), failure))
        add(file);
    return size;
}

void lower(int resource, rlim_t most) {
    rlimit limit{};
    getrlimit(resource, &limit);
    limit.rlim_cur = std::min(limit.rlim_cur, most);
    setrlimit(resource, &limit);
}

// Each is many times what a sound trace needs.
void confine(std::uint64_t size) {
    constexpr std::uint64_t megabyte = 1 << 20;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    lower(RLIMIT_DATA, 256 * megabyte + 100 * size);
    lower(RLIMIT_CPU, 10 + size / (megabyte / 16));
    for (const int number : {SIGSEGV, SIGBUS, SIGFPE, SIGABRT, SIGXCPU}) {
        std::signal(number, [](int) { _exit(fail("it is damaged, so that libotf2 fails on it")); });
    }
}

}  // namespace
}  // namespace pca

int main(int argc, char** argv) {
    if (argc != 4) return pca::fail("this is a part of 'pca import'\n");
    try {
        pca::confine(pca::sizeOfTrace(argv[1]));
        pca::Descriptor(STDOUT_FILENO).writeAll(pca::framesOfTrace({argv[1], argv[2], argv[3]}));
        return 0;
    } catch (const std::bad_alloc&) {
        return pca::fail(
            "there is not enough memory, or it asks for far more than its size explains");
    } catch (const std::exception& error) {
        return pca::fail(error.what());
    }
}
