// pca-otf2 TRACE NAME COMMENT writes the frames of a trace's run to standard output.
//
// It is a program of its own so that `pca` starts without libotf2, and because that library trusts
// its input: a damaged trace can make it crash, loop or ask for any amount of memory.
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>

#include "analyzer/import/otf2_import.h"
#include "common/base/descriptor.h"
#include "common/base/error.h"
#include "common/datafile/file_window.h"

namespace pca {
namespace {

namespace fs = std::filesystem;

int fail(std::string_view message) {
    return write(STDERR_FILENO, message.data(), message.size()) < 0 ? 2 : 1;
}

// Its definitions and its directory of events, which are named after the anchor file.
std::vector<fs::path> filesOf(fs::path anchor) {
    std::vector<fs::path> files{anchor.replace_extension(".def")};
    std::error_code absent;
    for (const fs::path& file : fs::directory_iterator(anchor.replace_extension(), absent))
        files.push_back(file);
    return files;
}

// Throws Error for a file without its closing mark, in which libotf2 may go round for ever.
std::uint64_t sizeOfWhole(const std::vector<fs::path>& files) {
    constexpr std::string_view closingMark = "\2\1";
    std::uint64_t sum = 0;
    for (const fs::path& file : files) {
        std::error_code absent;
        const std::uint64_t size = fs::file_size(file, absent);
        if (absent) continue;
        sum += size;
        if (size < closingMark.size() || (file.extension() != ".evt" && file.extension() != ".def"))
            continue;
        if (readAt(Descriptor::open(file, O_RDONLY), size - closingMark.size(),
                   closingMark.size()) != closingMark)
            throw Error(file.string() +
                        " is cut short; copy it again, or wait until it is written");
    }
    return sum;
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
    lower(RLIMIT_CPU, 10 + size / megabyte);
    for (const int number : {SIGSEGV, SIGBUS, SIGFPE, SIGABRT, SIGXCPU}) {
        std::signal(number, [](int) { _exit(fail("it is damaged, so that libotf2 fails on it")); });
    }
}

}  // namespace
}  // namespace pca

int main(int argc, char** argv) {
    if (argc != 4) return pca::fail("this is a part of 'pca import'\n");
    try {
        pca::confine(pca::sizeOfWhole(pca::filesOf(argv[1])));
        pca::Descriptor(STDOUT_FILENO).writeAll(pca::framesOfTrace({argv[1], argv[2], argv[3]}));
        return 0;
    } catch (const std::bad_alloc&) {
        return pca::fail(
            "there is not enough memory, or it asks for far more than its size explains");
    } catch (const std::exception& error) {
        return pca::fail(error.what());
    }
}
