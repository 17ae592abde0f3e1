// The programs of tests/programs/names: what binutils say of them, and what the symbolizer says.
#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "common/datafile/records.h"
#include "common/image/elf_file.h"
#include "common/image/range_map.h"

namespace pca::test {

// Skips the test if the program's compiler is missing.
std::string namedProgram(const std::string& name);

std::shared_ptr<const ElfFile> openElf(const std::string& path);

// From nm: the routines that have a size.
std::multimap<std::string, AddressRange> routinesOf(const std::string& path);

// Every byte of the routines whose symbols contain one of `parts`, in ascending order.
std::vector<FileAddress> addressesIn(const std::string& path, const std::set<std::string>& parts);

// "file:line" of the line that has the comment "@marker".
std::string markedPlace(const std::string& file, const std::string& marker);

struct NamedFrame {
    std::string routine;  // name and signature
    Language language = Language::unknown;
    std::string opening;  // "file:line", without the directory
    std::string place;
};
using NamedStack = std::vector<NamedFrame>;  // the innermost first

std::vector<NamedStack> stacksOf(const Names& names);
std::vector<NamedStack> symbolize(const std::string& path,
                                  const std::vector<FileAddress>& addresses);

// For each routine that appears, the places where it is said to open.
using Openings = std::map<std::string, std::set<std::string>>;
Openings openingsOf(const std::vector<NamedStack>& stacks);

// Fails unless each appears, and is said to open in one place only.
void assertRoutines(const std::string& program, const Openings& openings,
                    const std::set<std::string>& routines);

}  // namespace pca::test
