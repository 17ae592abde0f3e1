#include "collector/patch/plan_cache.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <map>

#include "common/base/error.h"
#include "common/datafile/content_hash.h"

namespace pca {
namespace {

namespace fs = std::filesystem;

// Below this, planning is quicker than a file.
constexpr std::uint64_t smallestCachedCode = 128 << 10;
constexpr std::size_t mostPlansKept = 1000;

std::optional<fs::path> cacheHome() {
    const char* const cache = std::getenv("XDG_CACHE_HOME");
    const char* const home = std::getenv("HOME");
    if (cache != nullptr && cache[0] == '/') return cache;
    if (home != nullptr && home[0] == '/') return fs::path(home) / ".cache";
    return std::nullopt;
}

bool isPrivate(const struct stat& status) {
    return status.st_uid == geteuid() && (status.st_mode & (S_IWGRP | S_IWOTH)) == 0;
}

// Under sudo, $HOME may be another user's, and is then left as it is.
bool makePrivateDirectory(const fs::path& path) {
    struct stat status {};
    if (stat(path.c_str(), &status) != 0) {
        const fs::path parent = path.parent_path();
        if (stat(parent.c_str(), &status) != 0 ? !makePrivateDirectory(parent)
                                               : status.st_uid != geteuid()) {
            return false;
        }
        mkdir(path.c_str(), S_IRWXU);
    }
    return stat(path.c_str(), &status) == 0 && isPrivate(status);
}

// A build ID would not do: a file can be edited and keep it, and some have none.
std::string versionOf(const struct stat& status) {
    return fmt::format("{} {} {} {}.{}", status.st_dev, status.st_ino, status.st_size,
                       status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
}

std::string hexHash(std::string_view bytes) {
    return fmt::format("{:016x}", static_cast<std::uint64_t>(hashContent(bytes)));
}

std::optional<Plan> load(const fs::path& path) {
    const Descriptor file = Descriptor::tryOpen(path, O_RDONLY);
    struct stat status {};
    if (!file || fstat(file.get(), &status) != 0 || !isPrivate(status)) return std::nullopt;
    const std::string bytes = file.readAll();
    const std::size_t hashBytes = hexHash({}).size();
    const std::string_view plan = std::string_view(bytes).substr(std::min(hashBytes, bytes.size()));
    if (!bytes.starts_with(hexHash(plan))) return std::nullopt;
    return Plan::fromBytes(plan);
}

}  // namespace

PlanCache::PlanCache() {
    struct stat self {};
    const auto home = cacheHome();
    if (!home || stat("/proc/self/exe", &self) != 0) return;
    planner_ = versionOf(self);
    if (const fs::path path = *home / "pca" / "plans"; makePrivateDirectory(path))
        directory_ = path;
}

Plan PlanCache::planFor(const ElfFile& file, const Elf64_Phdr& segment) const {
    if (!directory_ || segment.p_filesz < smallestCachedCode) return {file, segment};
    const fs::path path =
        *directory_ / hexHash(fmt::format("{} {} {} {}", planner_, file.buildId(),
                                          versionOf(file.status()), segment.p_vaddr));
    std::optional<Plan> plan;
    try {
        plan = load(path);
        if (!plan) store(path, plan.emplace(file, segment).bytesFor({0}, 0));
    } catch (const std::runtime_error&) {
        // A full disk, or another run that is tidying up.
        if (!plan) plan.emplace(file, segment);
    }
    return std::move(*plan);
}

// Written in place: a reader that comes too early finds the hash wrong.
void PlanCache::store(const fs::path& path, const std::string& plan) const {
    const Descriptor file(
        open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, S_IRUSR | S_IWUSR));
    file.writeAll(hexHash(plan) + plan);
    if (path.native().ends_with("0")) dropOldest();  // which is one time in sixteen
}

void PlanCache::dropOldest() const {
    std::multimap<fs::file_time_type, fs::path> byAge;
    for (const auto& entry : fs::directory_iterator(*directory_)) {
        byAge.emplace(entry.last_write_time(), entry.path());
    }
    for (; byAge.size() > mostPlansKept; byAge.erase(byAge.begin()))
        fs::remove(byAge.begin()->second);
}

}  // namespace pca
