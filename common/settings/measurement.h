// All that the user has set in the Collector, as typed, and the recent ones. Each of those is a
// file measurement-*.xml in the state directory, so that damage to one costs no other.
#pragma once

#include <ctime>
#include <string>
#include <vector>

namespace pca {

// Relative names start from the directory.
struct ApplicationSettings {
    std::string program{};
    std::string arguments{};  // in a shell's syntax
    std::string directory{};
    std::string environment{};  // NAME=VALUE words, likewise
    std::string inputFile{};
    std::string datafile{};

    bool operator==(const ApplicationSettings&) const = default;
};

struct QuestionSettings {
    std::string question{};                   // its name in the catalog
    std::vector<std::string> addedQueries{};  // beyond those that it needs

    bool operator==(const QuestionSettings&) const = default;
};

struct CodeRange {
    static constexpr const char* allRoutines = "routines";
    static constexpr const char* allLines = "lines";
    static constexpr const char* specificElements = "elements";

    std::string kind = allLines;
    std::vector<std::string> elements{};  // kept also while another kind is in force

    bool operator==(const CodeRange&) const = default;
};

// Of the Setup window. Start Collection uses only ranks and launcher, for MPI.
struct SetupSettings {
    std::string step{};  // where the user left off; empty before the first
    bool isJob = false;
    std::string nodes{};
    std::string ranks{};
    std::string threads{};
    std::string timeLimit{};
    std::string launcher{};       // empty for the default
    std::string sbatchOptions{};  // in a shell's syntax

    bool usesScorep = false;
    std::string compiler{};
    std::string mpi{};
    std::string prefix{};
    std::string module{};  // empty if the prefix needs none
    std::string configureCommand{};
    std::string buildCommand{};  // empty for the default
    bool traces = false;
    std::string filter{};
    std::string memory{};

    bool operator==(const SetupSettings&) const = default;
};

inline constexpr const char* defaultInterval = "10";  // milliseconds

struct RunOptions {
    std::string name{};
    std::string comment{};
    std::string cpuInterval = defaultInterval;
    std::string elapsedInterval = defaultInterval;
    CodeRange counting{};
    CodeRange coverage{};
    std::vector<std::string> images{};
    std::vector<std::string> events{};  // NAME=ELEMENT
    std::string delay{};                // seconds; empty for none
    std::string duration{};             // likewise
    bool startsPaused = false;
    bool waitsForAll = false;
    bool keepsSource = false;
    SetupSettings setup{};

    bool operator==(const RunOptions&) const = default;
};

struct Measurement {
    ApplicationSettings application{};
    QuestionSettings asked{};
    RunOptions options{};

    bool operator==(const Measurement&) const = default;
};

std::string measurementText(const Measurement& measurement);
Measurement readMeasurement(const std::string& path);  // throws Error

struct RecentMeasurement {
    Measurement measurement;
    std::string path;
    std::time_t time = 0;
};

// The latest first. Files that cannot be read are left out, and left alone.
std::vector<RecentMeasurement> recentMeasurements();

// An equal one becomes the latest, and the oldest make room. False if it could not be saved.
bool noteRecentMeasurement(const Measurement& measurement);

}  // namespace pca
