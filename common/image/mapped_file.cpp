#include "common/image/mapped_file.h"

#include <pthread.h>
#include <sys/mman.h>
#include <sys/user.h>

#include <mutex>
#include <utility>

#include "common/base/error.h"

namespace pca {
namespace {

struct sigaction formerAction;

void replaceLostPage(int signal, siginfo_t* info, void* /*context*/) {
    char* const address = static_cast<char*>(info->si_addr);
    char* const page = address - reinterpret_cast<std::uintptr_t>(address) % PAGE_SIZE;
    if (info->si_code == BUS_ADRERR &&
        mmap(page, PAGE_SIZE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1,
             0) != MAP_FAILED) {
        return;
    }
    sigaction(signal, &formerAction, nullptr);
    static_cast<void>(raise(signal));
}

void survivePageLoss() {
    struct sigaction action {};
    action.sa_sigaction = replaceLostPage;
    action.sa_flags = SA_SIGINFO;
    sigaction(SIGBUS, &action, &formerAction);
    // An ignored SIGBUS is inherited through exec, and the program must find it so.
    pthread_atfork(nullptr, nullptr, [] { sigaction(SIGBUS, &formerAction, nullptr); });
}

}  // namespace

MappedFile::MappedFile(const Descriptor& file, std::size_t size) {
    static std::once_flag installed;
    std::call_once(installed, survivePageLoss);
    if (size == 0) return;
    void* const start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file.get(), 0);
    if (start == MAP_FAILED) throwSystemError("mapping it");
    bytes_ = {static_cast<std::uint8_t*>(start), size};
}

MappedFile::MappedFile(MappedFile&& other) noexcept : bytes_(std::exchange(other.bytes_, {})) {}

MappedFile& MappedFile::operator=(MappedFile&& other) noexcept {
    std::swap(bytes_, other.bytes_);
    return *this;
}

MappedFile::~MappedFile() {
    if (!bytes_.empty()) munmap(bytes_.data(), bytes_.size());
}

void MappedFile::release() const {
    madvise(bytes_.data(), bytes_.size(), MADV_DONTNEED);
}

MappedReading::MappedReading() {
    sigset_t bus;
    sigemptyset(&bus);
    sigaddset(&bus, SIGBUS);
    pthread_sigmask(SIG_UNBLOCK, &bus, &formerMask_);
}

MappedReading::~MappedReading() {
    pthread_sigmask(SIG_SETMASK, &formerMask_, nullptr);
}

}  // namespace pca
