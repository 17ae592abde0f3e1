#include "common/settings/measurement.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <map>

#include "common/base/error.h"
#include "common/base/user_directory.h"
#include "common/datafile/content_hash.h"
#include "common/settings/state_file.h"

namespace pca {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t mostKept = 30;
constexpr const char* root = "measurement";
constexpr const char* fileStart = "measurement-";

// The file's format: calls `visit` with each element's name and the setting that it holds.
void forEachSetting(auto& measurement, const auto& visit) {
    auto& [application, asked, options] = measurement;
    visit("program", application.program);
    visit("arguments", application.arguments);
    visit("directory", application.directory);
    visit("environment", application.environment);
    visit("input-file", application.inputFile);
    visit("datafile", application.datafile);
    visit("question", asked.question);
    visit("added-query", asked.addedQueries);
    visit("name", options.name);
    visit("comment", options.comment);
    visit("cpu-interval", options.cpuInterval);
    visit("elapsed-interval", options.elapsedInterval);
    visit("counting-range", options.counting.kind);
    visit("counting-element", options.counting.elements);
    visit("coverage-range", options.coverage.kind);
    visit("coverage-element", options.coverage.elements);
    visit("image", options.images);
    visit("event", options.events);
    visit("delay", options.delay);
    visit("duration", options.duration);
    visit("paused", options.startsPaused);
    visit("wait-all", options.waitsForAll);
    visit("keep-source", options.keepsSource);
    auto& setup = options.setup;
    visit("step", setup.step);
    visit("batch-job", setup.isJob);
    visit("nodes", setup.nodes);
    visit("ranks", setup.ranks);
    visit("threads", setup.threads);
    visit("time-limit", setup.timeLimit);
    visit("launcher", setup.launcher);
    visit("sbatch-options", setup.sbatchOptions);
    visit("scorep", setup.usesScorep);
    visit("compiler", setup.compiler);
    visit("mpi", setup.mpi);
    visit("scorep-prefix", setup.prefix);
    visit("scorep-module", setup.module);
    visit("configure-command", setup.configureCommand);
    visit("build-command", setup.buildCommand);
    visit("trace", setup.traces);
    visit("filter", setup.filter);
    visit("memory", setup.memory);
}

}  // namespace

std::string measurementText(const Measurement& measurement) {
    StateEntries entries;
    forEachSetting(measurement, [&](const char* name, const auto& setting) {
        for (const std::string& value : StateValues::of(setting)) entries.emplace_back(name, value);
    });
    return stateText(root, entries);
}

Measurement readMeasurement(const std::string& path) {
    Measurement measurement;
    for (const auto& entry : readStateFile(path, root)) {
        forEachSetting(measurement, [&](const char* name, auto& setting) {
            if (entry.first == name) StateValues::take(entry.second, setting);
        });
    }
    return measurement;
}

std::vector<RecentMeasurement> recentMeasurements() {
    std::multimap<fs::file_time_type, std::string, std::greater<>> latestFirst;
    std::error_code ignored;
    for (const auto& file : fs::directory_iterator(stateDirectory().value_or(""), ignored)) {
        const fs::path name = file.path().filename();
        if (name.native().starts_with(fileStart) && name.extension() == ".xml") {
            latestFirst.emplace(file.last_write_time(ignored), file.path());
        }
    }
    std::vector<RecentMeasurement> recent;
    for (const auto& [time, path] : latestFirst) {
        try {
            recent.push_back(
                {readMeasurement(path), path,
                 std::chrono::system_clock::to_time_t(std::chrono::file_clock::to_sys(time))});
        } catch (const Error&) {
            // Damaged, or of a later version.
        }
    }
    return recent;
}

bool noteRecentMeasurement(const Measurement& measurement) {
    const auto directory = stateDirectory();
    if (!directory) return false;
    const std::string text = measurementText(measurement);
    const std::string path = fmt::format("{}/{}{:016x}.xml", *directory, fileStart,
                                         static_cast<std::uint64_t>(hashContent(text)));
    try {
        writeStateFile(path, text);
    } catch (const Error&) {
        return false;
    }
    // The kernel's stamp is only as fine as its tick.
    std::error_code ignored;
    fs::last_write_time(path, fs::file_time_type::clock::now(), ignored);
    const std::vector<RecentMeasurement> recent = recentMeasurements();
    for (std::size_t old = mostKept; old < recent.size(); ++old) {
        fs::remove(recent[old].path, ignored);
    }
    return true;
}

}  // namespace pca
