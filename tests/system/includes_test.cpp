// The layers of the source tree, as docs/development.md describes them.
#include <cppunit/extensions/HelperMacros.h>
#include <fnmatch.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <sstream>

#include "tests/support/command.h"
#include "tests/support/paths.h"
#include "tests/support/scratch.h"

namespace pca::test {
namespace {

namespace fs = std::filesystem;

// Files that match `files`, other than those that match `exempt`, include nothing `forbidden`.
struct Rule {
    Words files;
    Words forbidden;
    Words exempt{};
};

const Words windows{"*/window/*", "common/motif/*"};

const Rule rules[] = {
    {{"*"}, {"tests/*", "../*"}},
    {{"*"}, {"cli/*", "CLI/*", "iostream"}, {"cli/*"}},
    {{"*"}, {"X11/*", "Xm/*", "Mrm/*", "*/window/*", "common/motif/*"}, windows},
    {{"common/*"}, {"collector/*", "analyzer/*"}},
    {{"common/base/*"}, {"common/[!b]*"}},
    {{"collector/*"}, {"analyzer/*"}},
    {{"collector/agent/*"}, {"common/*", "collector/[!ai]*"}},
    {{"collector/mpi/*"}, {"common/*", "collector/[!aim]*"}},
    {{"analyzer/*"}, {"collector/*"}},
    {{"analyzer/model/*"}, {"analyzer/query/*", "analyzer/chart/*", "analyzer/export/*"}},
    {{"analyzer/model/*", "analyzer/query/*", "analyzer/chart/*"}, {"analyzer/draw/*"}},
    {{"analyzer/query/*"}, {"analyzer/chart/*", "analyzer/export/*"}},
};

bool matches(const Words& patterns, const std::string& text) {
    return std::ranges::any_of(patterns, [&](const std::string& pattern) {
        return fnmatch(pattern.c_str(), text.c_str(), 0) == 0;
    });
}

Words includesOf(const std::string& path) {
    Words headers;
    std::istringstream lines(readFile(path));
    for (std::string line; std::getline(lines, line);) {
        if (!line.starts_with("#include")) continue;
        const std::size_t start = line.find_first_of("<\"") + 1;
        headers.push_back(line.substr(start, line.find_first_of(">\"", start) - start));
    }
    return headers;
}

}  // namespace

class IncludesTest : public CppUnit::TestFixture {
    CPPUNIT_TEST_SUITE(IncludesTest);
    CPPUNIT_TEST(includesPointDownward);
    CPPUNIT_TEST(noTwoHeadersDefineOneType);
    CPPUNIT_TEST_SUITE_END();

    // The linker would give both the same inline members, without a word.
    void noTwoHeadersDefineOneType() {
        std::map<std::string, std::string> homes;
        for (const char* folder : {"analyzer", "cli", "collector", "common", "tests"}) {
            for (const auto& entry : fs::recursive_directory_iterator(sourcePath(folder))) {
                if (entry.path().extension() != ".h") continue;
                std::istringstream lines(readFile(entry.path()));
                std::string space;
                for (std::string line; std::getline(lines, line);) {
                    std::string kind;
                    std::string name;
                    std::istringstream(line) >> kind >> name;
                    if (line.starts_with("namespace ")) space = name;
                    const bool isType = line.starts_with("struct ") || line.starts_with("class ");
                    if (!isType || !line.ends_with('{') || name.starts_with("alignas")) continue;
                    const std::string home =
                        homes.emplace(space + "::" + name, entry.path()).first->second;
                    CPPUNIT_ASSERT_EQUAL_MESSAGE(name, home, entry.path().native());
                }
            }
        }
        CPPUNIT_ASSERT(homes.contains("pca::Recorder"));
    }

    void includesPointDownward() {
        std::string breaches;
        int includesSeen = 0;
        for (const char* folder : {"analyzer", "cli", "collector", "common"}) {
            for (const auto& entry : fs::recursive_directory_iterator(sourcePath(folder))) {
                const std::string file = entry.path().lexically_relative(sourcePath(""));
                if (!matches({"*.h", "*.cpp", "*.S"}, file)) continue;
                for (const std::string& header : includesOf(entry.path())) {
                    ++includesSeen;
                    const bool breaks = std::ranges::any_of(rules, [&](const Rule& rule) {
                        return matches(rule.files, file) && !matches(rule.exempt, file) &&
                               matches(rule.forbidden, header);
                    });
                    if (breaks) breaches += file + " includes " + header + "\n";
                }
            }
        }
        CPPUNIT_ASSERT(includesSeen > 100);
        CPPUNIT_ASSERT_MESSAGE(breaches, breaches.empty());
    }
};

CPPUNIT_TEST_SUITE_REGISTRATION(IncludesTest);

}  // namespace pca::test
