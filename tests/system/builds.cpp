#include "tests/system/builds.h"

#include <cstdlib>

#include "tests/support/paths.h"
#include "tests/support/skip.h"

namespace pca::test {

bool runsMatrix() {
    return std::getenv("MATRIX") != nullptr;
}

std::string Build::name() const {
    return std::string(byClang ? "clang" : "gcc") + (optimized ? "-O2" : "-O0") +
           (isStatic ? "-static" : "-dynamic");
}

Words Build::compiler(const std::string& source) const {
    const bool isC = source.ends_with(".c");
    const char* gnu = isC ? "gcc" : "g++";
    const char* clang = isC ? "clang-16" : "clang++-16";
    Words words{byClang ? clang : gnu, "-g", optimized ? "-O2" : "-O0"};
    if (!isC) words.emplace_back("-std=c++20");
    if (isStatic) words.emplace_back("-static");
    return words;
}

std::string Build::program(const std::string& file) const {
    return *this == Build{} ? testProgram(file) : requireFile(testProgram(name() + "/" + file));
}

Command Build::applied(Command command) const {
    const std::string usual = testProgram("");
    for (std::string& word : command.words) {
        const std::size_t at = word.find(usual);  // it may follow "LD_PRELOAD="
        if (at != std::string::npos)
            word = word.substr(0, at) + program(word.substr(at + usual.size()));
    }
    return command;
}

std::vector<Build> everyBuild() {
    std::vector<Build> builds;
    for (const bool byClang : {false, true}) {
        for (const bool optimized : {true, false}) {
            for (const bool isStatic : {false, true})
                builds.push_back({byClang, optimized, isStatic});
        }
    }
    return builds;
}

}  // namespace pca::test
