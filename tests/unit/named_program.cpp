#include "tests/unit/named_program.h"

#include <cppunit/TestAssert.h>
#include <fcntl.h>

#include <algorithm>
#include <sstream>

#include "common/image/symbolizer.h"
#include "tests/support/paths.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"
#include "tests/support/skip.h"

namespace pca::test {

std::string namedProgram(const std::string& name) {
    return requireFile(testProgram("names/" + name));
}

std::shared_ptr<const ElfFile> openElf(const std::string& path) {
    return std::make_shared<const ElfFile>(Descriptor::open(path, O_RDONLY), path);
}

std::multimap<std::string, AddressRange> routinesOf(const std::string& path) {
    std::multimap<std::string, AddressRange> routines;
    std::istringstream listing(outputOf({{"nm", "--portability", path}}));
    for (std::string line; std::getline(listing, line);) {
        std::istringstream words(line);
        std::string name;
        char type = 0;
        std::uint64_t start = 0;
        std::uint64_t size = 0;
        if (words >> name >> type >> std::hex >> start >> size &&
            std::string_view("tTW").find(type) != std::string_view::npos) {
            routines.insert({name, {start, start + size}});
        }
    }
    return routines;
}

std::vector<FileAddress> addressesIn(const std::string& path, const std::set<std::string>& parts) {
    std::set<FileAddress> addresses;
    for (const auto& routine : routinesOf(path)) {
        const auto matches = [&](const std::string& part) {
            return routine.first.find(part) != std::string::npos;
        };
        if (std::ranges::none_of(parts, matches)) continue;
        for (std::uint64_t byte = routine.second.start; byte < routine.second.end; ++byte) {
            addresses.insert(FileAddress{byte});
        }
    }
    CPPUNIT_ASSERT_MESSAGE("no such routines in " + path, !addresses.empty());
    return {addresses.begin(), addresses.end()};
}

std::string markedPlace(const std::string& file, const std::string& marker) {
    const std::string text = readFile(sourcePath("tests/programs/names/" + file));
    const std::size_t found = text.find("@" + marker + "\n");
    CPPUNIT_ASSERT_MESSAGE(marker, found != std::string::npos);
    return file + ":" + std::to_string(1 + std::count(text.data(), &text[found], '\n'));
}

std::vector<NamedStack> stacksOf(const Names& names) {
    const auto placeOf = [&](std::uint32_t module, std::uint32_t line) {
        const std::string path = module == noIndex ? "" : names.modules[module].path;
        return path.substr(path.rfind('/') + 1) + ":" + std::to_string(line);
    };
    std::vector<NamedStack> stacks;
    std::size_t entry = 0;
    for (const std::uint32_t depth : names.depth) {
        NamedStack& stack = stacks.emplace_back();
        for (; stack.size() < depth; ++entry) {
            const RoutineName& routine = names.routines[names.routine[entry]];
            stack.push_back({routine.name + routine.signature, routine.language,
                             placeOf(routine.module, routine.line),
                             placeOf(names.module[entry], names.line[entry])});
        }
    }
    return stacks;
}

std::vector<NamedStack> symbolize(const std::string& path,
                                  const std::vector<FileAddress>& addresses) {
    const auto file = openElf(path);
    return stacksOf(Symbolizer(file, findNameSources(*file, true)).resolve(addresses).value());
}

Openings openingsOf(const std::vector<NamedStack>& stacks) {
    Openings openings;
    for (const NamedStack& stack : stacks) {
        for (const NamedFrame& frame : stack) openings[frame.routine].insert(frame.opening);
    }
    return openings;
}

void assertRoutines(const std::string& program, const Openings& openings,
                    const std::set<std::string>& routines) {
    std::string found = " is not once in " + program + ", which has:";
    for (const auto& [routine, places] : openings) {
        for (const std::string& place : places) found += "\n" + routine + " at " + place;
    }
    for (const std::string& routine : routines) {
        CPPUNIT_ASSERT_MESSAGE(routine + found,
                               openings.contains(routine) && openings.at(routine).size() == 1);
    }
}

}  // namespace pca::test
