#include "common/image/symbolizer.h"

#include <cppunit/extensions/HelperMacros.h>
#include <dlfcn.h>
#include <fmt/core.h>

#include <filesystem>
#include <random>
#include <sstream>

#include "tests/support/assertions.h"
#include "tests/support/paths.h"
#include "tests/support/scratch.h"
#include "tests/unit/named_program.h"

namespace pca::test {
namespace {

std::vector<FileAddress> addressesOfC(const std::string& program) {
    return addressesIn(program, {"outer", "cloned", "withColdPart", "shared", "fromOtherUnit"});
}

// One line for each stack: "leaf plain.c:9 < middle plain.c:14 < ...".
std::string listing(const std::vector<NamedStack>& stacks) {
    std::string text;
    for (const NamedStack& stack : stacks) {
        for (const NamedFrame& frame : stack) {
            text += (&frame == stack.data() ? "" : " < ") + frame.routine + " " + frame.place;
        }
        text += "\n";
    }
    return text;
}

void assertNamesOfC(const std::string& program, const std::vector<FileAddress>& addresses) {
    const std::vector<NamedStack> stacks = symbolize(program, addresses);
    assertContains(
        program + "\n" + listing(stacks),
        fmt::format("\nleaf {} < middle {} < outer {}\n", markedPlace("plain.c", "leaf-body"),
                    markedPlace("plain.c", "calls-leaf"), markedPlace("plain.c", "calls-middle")));
    assertLacks(listing(stacks), markedPlace("plain.c", "dropped"));

    const Openings openings = openingsOf(stacks);
    const std::set<std::string> routines{"leaf",         "middle", "outer",        "cloned",
                                         "withColdPart", "shared", "fromOtherUnit"};
    assertRoutines(program, openings, routines);
    CPPUNIT_ASSERT_EQUAL(markedPlace("plain.c", "leaf"), *openings.at("leaf").begin());
    CPPUNIT_ASSERT_EQUAL(markedPlace("shared.h", "shared"), *openings.at("shared").begin());
}

void assertNamesOfC(const std::vector<std::string>& builds) {
    for (const std::string& build : builds) {
        const std::string program = namedProgram(build);
        assertNamesOfC(program, addressesIn(program, {"outer", "cloned", "withColdPart", "shared",
                                                      "fromOtherUnit", "main"}));
    }
}

}  // namespace

class SymbolizerTest : public CppUnit::TestFixture {
    CPPUNIT_TEST_SUITE(SymbolizerTest);
    CPPUNIT_TEST(everyKindOfBuildByGccHasItsInlinedFrames);
    CPPUNIT_TEST(everyKindOfBuildByClangHasItsInlinedFrames);
    CPPUNIT_TEST(linesAgreeWithAddr2line);
    CPPUNIT_TEST(modulesAreAbsoluteAndNormal);
    CPPUNIT_TEST(aDebugFileIsFoundByItsLink);
    CPPUNIT_TEST(aDebugFileOfAnotherBuildIsIgnored);
    CPPUNIT_TEST(symbolsNameWhatTheyCoverAndNoMore);
    CPPUNIT_TEST(stubsAreNamedAsObjdumpNamesThem);
    CPPUNIT_TEST(libcHasItsPublicNames);
    CPPUNIT_TEST(brokenDebugInformationCostsOnlyNames);
    CPPUNIT_TEST_SUITE_END();

    void everyKindOfBuildByGccHasItsInlinedFrames() {
        assertNamesOfC({"c-gcc", "c-O0", "c-dwarf4", "c-compressed", "c-split", "c-split4", "c-lto",
                        "c-gc", "c-static"});
    }

    void everyKindOfBuildByClangHasItsInlinedFrames() {
        assertNamesOfC({"c-clang", "c-clangsplit", "c-lld"});
    }

    // With DWARF 5, binutils 2.40 names the wrong file for a unit that begins with a header's code.
    void linesAgreeWithAddr2line() {
        for (const char* build : {"c-dwarf4", "cpp-dwarf4"}) {
            const std::string program = namedProgram(build);
            const auto addresses = addressesIn(program, {"outer", "main", "solver", "shared"});
            Command command{{"addr2line", "--inlines", "--basenames", "-e", program}};
            for (const FileAddress address : addresses) {
                command.input += fmt::format("{:x}\n", number(address));
            }
            std::istringstream theirs(outputOf(command));
            for (const NamedStack& stack : symbolize(program, addresses)) {
                for (const NamedFrame& frame : stack) {
                    std::string line;
                    std::getline(theirs, line);
                    CPPUNIT_ASSERT_EQUAL(line.substr(0, line.find(' ')), frame.place);
                }
            }
            CPPUNIT_ASSERT_EQUAL(EOF, theirs.peek());
        }
    }

    void modulesAreAbsoluteAndNormal() {
        const std::string source = scratch_.write("src/a.c", "int main(void) { return 0; }\n");
        std::filesystem::create_directory(scratch_.path("build"));
        for (const char* version : {"-gdwarf-4", "-gdwarf-5"}) {
            outputOf({{"gcc", version, "./../src/a.c"}, scratch_.path("build")});
            const auto file = openElf(scratch_.path("build/a.out"));
            const auto names = Symbolizer(file, findNameSources(*file, true))
                                   .resolve(addressesIn(file->path(), {"main"}));
            CPPUNIT_ASSERT_EQUAL(source, names.value().modules.at(0).path);
        }
    }

    std::string strippedWithLink(const std::string& build) const {
        const std::string debugFile = scratch_.write(".debug/program.debug", "");
        outputOf({{"objcopy", "--only-keep-debug", namedProgram(build), debugFile}});
        outputOf({{"objcopy", "--strip-all", "--add-gnu-debuglink=" + debugFile,
                   namedProgram(build), scratch_.path("program")}});
        return scratch_.path("program");
    }

    void aDebugFileIsFoundByItsLink() {
        for (const char* build : {"c-gcc", "c-anonymous"}) {
            assertNamesOfC(strippedWithLink(build), addressesOfC(namedProgram(build)));
        }
    }

    void aDebugFileOfAnotherBuildIsIgnored() {
        for (const char* build : {"c-gcc", "c-anonymous"}) {
            const std::string program = strippedWithLink(build);
            scratch_.write(".debug/program.debug", readFile(namedProgram("c-dwarf4")));
            CPPUNIT_ASSERT(
                openingsOf(symbolize(program, addressesOfC(namedProgram(build)))).empty());
        }
    }

    void symbolsNameWhatTheyCoverAndNoMore() {
        const std::string program = scratch_.path("program");
        outputOf({{"objcopy", "--strip-debug", namedProgram("c-gcc"), program}});
        const auto routines = routinesOf(program);
        for (const auto& [symbol, range] : routines) {
            const std::string line = symbol.substr(0, symbol.find('.')) + " :0\n";
            CPPUNIT_ASSERT_EQUAL(
                line + line, listing(symbolize(
                                 program, {FileAddress{range.start}, FileAddress{range.end - 1}})));
        }
        const FileAddress beyond{routines.find("tiny")->second.end};
        CPPUNIT_ASSERT_EQUAL(
            std::string("\n\n\n"),
            listing(symbolize(program, {FileAddress{0}, beyond, FileAddress{~0UL}})));
    }

    void stubsAreNamedAsObjdumpNamesThem() {
        for (const char* build : {"c-gcc", "c-ibt", "c-lld"}) {
            const std::string program = namedProgram(build);
            const std::string code = outputOf({{"objdump", "--disassemble", program}});
            for (const std::string stub : {"puts@plt", "abort@plt"}) {
                const std::size_t label = code.find(" <" + stub + ">:");
                const std::uint64_t start = std::stoul(code.substr(label - 16, 16), nullptr, 16);
                CPPUNIT_ASSERT_EQUAL(
                    stub + " :0\n" + stub + " :0\n",
                    listing(symbolize(program, {FileAddress{start}, FileAddress{start + 15}})));
            }
        }
    }

    // With libc's debug file or without it, whichever this machine has.
    void libcHasItsPublicNames() {
        void* const libc = dlopen("libc.so.6", RTLD_NOW | RTLD_NOLOAD);
        for (const std::string name : {"write", "malloc", "free", "puts", "pthread_create"}) {
            Dl_info found{};
            CPPUNIT_ASSERT(dladdr(dlsym(libc, name.c_str()), &found) != 0);
            const std::vector address{static_cast<FileAddress>(
                static_cast<char*>(found.dli_saddr) - static_cast<char*>(found.dli_fbase))};
            const auto file = openElf(found.dli_fname);
            for (const NameSources& sources : {NameSources{}, findNameSources(*file, false)}) {
                const Names names = Symbolizer(file, sources).resolve(address).value();
                CPPUNIT_ASSERT_EQUAL(name, names.routines.at(0).name);
            }
        }
    }

    void brokenDebugInformationCostsOnlyNames() {
        const auto sound = openElf(namedProgram("cpp-gcc"));
        const std::string bytes = readFile(sound->path());
        const std::vector<FileAddress> addresses = addressesIn(sound->path(), {"main", "solver"});
        std::mt19937 random(1);
        for (const char* name : {".debug_info", ".debug_abbrev", ".debug_line", ".debug_rnglists",
                                 ".debug_aranges", ".debug_str", ".symtab"}) {
            const Elf64_Shdr section = sound->section(name).value();
            for (int round = 0; round < 40; ++round) {
                std::string spoilt = bytes;
                for (int i = 0; i <= round % 8; ++i) {
                    spoilt[section.sh_offset + random() % section.sh_size] =
                        static_cast<char>(random());
                }
                CPPUNIT_ASSERT_EQUAL(addresses.size(),
                                     symbolize(scratch_.write("spoilt", spoilt), addresses).size());
            }
        }
    }

    Scratch scratch_;
};

CPPUNIT_TEST_SUITE_REGISTRATION(SymbolizerTest);

}  // namespace pca::test
