#include "common/parts/parts.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <linux/magic.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <filesystem>
#include <map>

#include "common/base/error.h"
#include "common/datafile/writer.h"
#include "common/parts/join.h"

namespace pca {
namespace {

namespace fs = std::filesystem;

std::string directoryOf(const std::string& datafile) {
    std::error_code ignored;
    return fs::weakly_canonical(fs::absolute(datafile, ignored), ignored).native() + ".parts";
}

std::string joinedPath(const std::string& datafile, RunId run) {
    return fmt::format("{}/{:016x}", directoryOf(datafile), static_cast<std::uint64_t>(run));
}

std::string pathOf(const Descriptor& file) {
    return fmt::format("/proc/self/fd/{}", file.get());
}

bool exists(const std::string& path) {
    return access(path.c_str(), F_OK) == 0;
}

// False if it exists.
bool create(const std::string& path) {
    constexpr mode_t everyone = 0666;
    const Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, everyone));
    if (!file && errno != EEXIST) throwSystemError("cannot write " + path);
    return static_cast<bool>(file);
}

void rename(const std::string& from, const std::string& to) {
    if (std::rename(from.c_str(), to.c_str()) != 0) throwSystemError("renaming " + from);
}

struct Listed {
    std::vector<std::string> parts;
    std::size_t finished = 0;
    bool joined = false;
};

std::map<RunId, Listed> listParts(const std::string& datafile) {
    std::map<RunId, Listed> runs;
    std::error_code failure;
    for (fs::directory_iterator next(directoryOf(datafile), failure);
         !failure && next != fs::directory_iterator(); next.increment(failure)) {
        const std::string name = next->path().filename();
        std::uint64_t id = 0;
        const std::string_view rest(
            std::from_chars(name.data(), name.data() + name.size(), id, 16).ptr);
        if (name.size() - rest.size() != 16 || rest == ".joining") continue;
        Listed& run = runs[RunId{id}];
        if (rest.empty()) {
            run.joined = true;
        } else {
            run.parts.push_back(next->path());
            run.finished += rest.ends_with(".open") ? 0 : 1;
        }
    }
    return runs;
}

// Empty if a part went away meanwhile.
std::optional<Descriptor> openRun(const std::string& datafile, RunId run, const Listed& listed,
                                  bool forGood) {
    if (listed.joined) {
        Descriptor joined = Descriptor::tryOpen(joinedPath(datafile, run), O_RDONLY);
        return joined || errno != ENOENT ? std::optional(std::move(joined)) : std::nullopt;
    }
    Descriptor memory(memfd_create("joined parts", MFD_CLOEXEC));
    DatafileWriter writer(pathOf(memory));
    // Ids change as parts grow, so the frames of two joinings must never be taken for one run's.
    std::uint64_t bytes = 0;
    std::error_code gone;
    for (const std::string& part : listed.parts) bytes += forGood ? fs::file_size(part, gone) : 0;
    joinParts(listed.parts, RunId{static_cast<std::uint64_t>(run) + bytes}, writer);
    if (!std::ranges::all_of(listed.parts, exists)) return std::nullopt;
    return memory;
}

// A datafile for each.
std::vector<Descriptor> runsInParts(const std::string& datafile, bool forGood) {
    // Ranks may be renaming and removing their parts. A link to nowhere looks the same for ever.
    constexpr int mostTries = 20;
    for (int tries = 1;; ++tries) {
        std::multimap<std::int64_t, Descriptor> byStart;
        const std::map<RunId, Listed> listing = listParts(datafile);
        const auto unsettled = std::ranges::count_if(listing, [&](const auto& entry) {
            auto file = openRun(datafile, entry.first, entry.second, forGood);
            if (file && *file) byStart.emplace(startOfRunIn(pathOf(*file)), std::move(*file));
            return !file.has_value();
        });
        if (unsettled != 0 && tries < mostTries) continue;
        std::vector<Descriptor> runs;
        for (auto& [start, file] : byStart) runs.push_back(std::move(file));
        return runs;
    }
}

}  // namespace

// A launch may make several runs one after the other, and its ranks all count them alike.
Part::Part(std::string datafile, std::uint64_t launch, std::uint32_t rank, std::uint32_t size)
    : datafile_(fs::absolute(std::move(datafile))), rank_(rank), size_(size) {
    create(datafile_);
    for (std::uint64_t earlier = 0;; ++earlier) {
        run_ = RunId{(launch + earlier) * 0x9e3779b97f4a7c15 | 1};
        // In the order that a run takes, so that one which is on its way is not missed.
        if (exists(path()) || exists(finishedPath()) || exists(joinedPath(datafile_, run_)) ||
            DatafileReader(datafile_).hasEnded(run_)) {
            continue;
        }
        // Another run's last rank may be removing the directory.
        constexpr int mostTries = 10;
        for (int tries = 1;; ++tries) {
            mkdir(directoryOf(datafile_).c_str(), ACCESSPERMS);
            try {
                if (create(path())) return;
                break;
            } catch (const Error&) {
                if (tries == mostTries) throw;
            }
        }
    }
}

std::string Part::finishedPath() const {
    return fmt::format("{}.{}", joinedPath(datafile_, run_), rank_);
}

void Part::discard() const {
    unlink(path().c_str());
    rmdir(directoryOf(datafile_).c_str());
}

bool Part::finish() const {
    rename(path(), finishedPath());
    const Listed listed = listParts(datafile_)[run_];
    const std::string joined = joinedPath(datafile_, run_);
    const std::string joining = joined + ".joining";
    if (listed.finished < size_ || !create(joining)) return false;
    try {
        // Another rank may have joined them between the listing and the claim.
        if (exists(joined) || !std::ranges::all_of(listed.parts, exists)) {
            unlink(joining.c_str());
            rmdir(directoryOf(datafile_).c_str());
            return false;
        }
        DatafileWriter writer(joining);
        joinParts(listed.parts, run_, writer);
        rename(joining, joined);
    } catch (const Error&) {
        unlink(joining.c_str());
        throw;
    }
    for (const std::string& part : listed.parts) unlink(part.c_str());
    if (isOnNetwork(datafile_)) return true;
    if (mergeDatafiles({joined}, datafile_).unreadable.empty()) unlink(joined.c_str());
    rmdir(directoryOf(datafile_).c_str());
    return true;
}

DatafileReader openWithParts(const std::string& datafile) {
    // First, since a run leaves there only when it is in the datafile.
    const std::vector<Descriptor> runs = runsInParts(datafile, false);
    DatafileReader reader(datafile);
    for (const Descriptor& run : runs) reader.adopt(DatafileReader(pathOf(run)));
    return reader;
}

MergeResult mergeWithParts(const std::vector<std::string>& inputs, const std::string& output) {
    std::vector<Descriptor> held;
    std::vector<std::string> all;
    for (const std::string& input : inputs) {
        all.push_back(input);
        for (Descriptor& run : runsInParts(input, true)) {
            all.push_back(pathOf(held.emplace_back(std::move(run))));
        }
    }
    return mergeDatafiles(all, output);
}

bool isOnNetwork(const std::string& datafile) {
    constexpr std::array<unsigned long, 14> networks{
        NFS_SUPER_MAGIC, CIFS_SUPER_MAGIC, SMB2_SUPER_MAGIC, CEPH_SUPER_MAGIC,  AFS_SUPER_MAGIC,
        AFS_FS_MAGIC,    V9FS_MAGIC,       FUSE_SUPER_MAGIC, OCFS2_SUPER_MAGIC,
        0x0bd00bd0,  // Lustre
        0x47504653,  // GPFS
        0x19830326,  // BeeGFS
        0xaad7aaea,  // PanFS
        0x18031977,  // WekaFS
    };
    struct statfs disk {};
    statfs(fs::path(directoryOf(datafile)).parent_path().c_str(), &disk);
    return std::ranges::count(networks, static_cast<unsigned long>(disk.f_type)) != 0;
}

}  // namespace pca
