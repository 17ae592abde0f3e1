#include "collector/jobs/job.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>

#include "common/base/descriptor.h"
#include "common/base/error.h"
#include "common/base/user_directory.h"
#include "common/settings/state_file.h"

namespace pca {
namespace {

namespace fs = std::filesystem;

constexpr const char* root = "job";
constexpr std::array<std::string_view, 5> statusNames{"PENDING", "RUNNING", "COMPLETED", "FAILED",
                                                      "STATUS NOT AVAILABLE"};

// The file's format: calls `visit` with each element's name and the field that it holds.
void forEachField(auto& job, const auto& visit) {
    visit("key", job.key);
    visit("id", job.id);
    visit("cluster", job.cluster);
    visit("submitted", job.submitted);
    visit("option", job.request.options);
    visit("word", job.request.program);
    visit("directory", job.request.directory);
    visit("datafile", job.request.datafile);
    visit("input-file", job.request.inputFile);
    visit("variable", job.request.environment);
    visit("nodes", job.request.resources.nodes);
    visit("ranks", job.request.resources.ranks);
    visit("threads", job.request.resources.threads);
    visit("time", job.request.resources.time);
    visit("launcher", job.request.resources.launcher);
    visit("sbatch", job.request.resources.sbatchOptions);
    visit("output", job.output);
    visit("cancelled", job.wasCancelled);
    visit("status", job.state.status);
    visit("reason", job.state.reason);
    visit("final", job.state.isFinal);
}

struct FieldText : StateValues {
    using StateValues::of;
    using StateValues::take;

    static List of(const std::optional<std::string>& text) { return text ? List{*text} : List{}; }
    static List of(std::time_t time) { return {std::to_string(time)}; }
    static List of(JobStatus status) { return {std::string(nameOf(status))}; }

    static void take(const std::string& value, std::optional<std::string>& text) { text = value; }
    static void take(const std::string& value, std::time_t& time) {
        time = std::strtol(value.c_str(), nullptr, 10);
    }
    static void take(const std::string& value, JobStatus& status) {
        const auto* const found = std::ranges::find(statusNames, value);
        status = found == statusNames.end() ? JobStatus::notAvailable
                                            : static_cast<JobStatus>(found - statusNames.begin());
    }
};

std::string fileOf(const Job& job, const std::string& ending) {
    const auto directory = stateDirectory();
    if (!directory) {
        throw Error(
            "there is no place to keep jobs; set XDG_STATE_HOME to a directory that only you can "
            "write to");
    }
    return *directory + "/job-" + job.key + ending;
}

}  // namespace

std::string_view nameOf(JobStatus status) {
    return statusNames.at(static_cast<std::size_t>(status));
}

std::string recordFileOf(const Job& job) {
    return fileOf(job, ".xml");
}

std::string scriptFileOf(const Job& job) {
    return fileOf(job, ".sh");
}

std::string settingsFileOf(const Job& job) {
    return fileOf(job, ".settings");
}

std::string jobText(const Job& job) {
    StateEntries entries;
    forEachField(job, [&](const char* name, const auto& field) {
        for (const std::string& value : FieldText::of(field)) entries.emplace_back(name, value);
    });
    return stateText(root, entries);
}

Job readJob(const std::string& path) {
    Job job;
    for (const auto& entry : readStateFile(path, root)) {
        forEachField(job, [&](const char* name, auto& field) {
            if (entry.first == name) FieldText::take(entry.second, field);
        });
    }
    if (job.key.empty() || job.key.find_first_not_of("0123456789abcdef") != std::string::npos ||
        job.request.program.empty()) {
        throw Error(path + ": it lacks the job's key or its program");
    }
    return job;
}

void saveJob(const Job& job) {
    writeStateFile(recordFileOf(job), jobText(job));
}

void updateJob(const Job& job, const std::function<void(Job&)>& change) {
    const std::string path = recordFileOf(job);
    const Descriptor turn = lockDirectoryOf(path);
    if (!fs::exists(path)) return;
    Job saved = readJob(path);
    change(saved);
    saveJob(saved);
}

void removeJob(const Job& job) {
    const Descriptor turn = lockDirectoryOf(recordFileOf(job));
    for (const std::string& path : {recordFileOf(job), scriptFileOf(job), settingsFileOf(job)}) {
        fs::remove(path);
    }
}

std::vector<Job> savedJobs(std::vector<std::string>* warnings) {
    std::vector<Job> jobs;
    std::error_code ignored;
    for (const auto& file : fs::directory_iterator(stateDirectory().value_or(""), ignored)) {
        const fs::path name = file.path().filename();
        if (!name.native().starts_with("job-") || name.extension() != ".xml") continue;
        try {
            jobs.push_back(readJob(file.path()));
        } catch (const Error& failure) {
            if (warnings) warnings->emplace_back(failure.what());
        }
    }
    std::ranges::sort(jobs, {}, &Job::key);  // which begins with the time
    return jobs;
}

}  // namespace pca
