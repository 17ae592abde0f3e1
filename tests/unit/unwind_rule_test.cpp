// The agent's reading of .eh_frame, against libdw's.
#include "collector/agent/unwind_rule.h"

#include <cppunit/extensions/HelperMacros.h>
#include <dwarf.h>
#include <elfutils/libdw.h>
#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <random>

#include "collector/patch/frame_index.h"
#include "common/base/release_with.h"
#include "tests/support/paths.h"
#include "tests/support/skip.h"

namespace pca::test {

using agent::UnwindRule;

class UnwindRuleTest : public CppUnit::TestFixture {
    CPPUNIT_TEST_SUITE(UnwindRuleTest);
    CPPUNIT_TEST(agreesWithLibdwOnTheCLibrary);
    CPPUNIT_TEST(agreesWithLibdwOnAStaticProgram);
    CPPUNIT_TEST(damagedTablesAreReadWithinBounds);
    CPPUNIT_TEST_SUITE_END();

    // An image's tables in memory of our own, `shift` above their file addresses.
    struct LoadedTables {
        explicit LoadedTables(const std::string& path)
            : file(Descriptor::open(path, O_RDONLY), path), index(file) {
            const auto segment = std::ranges::find_if(file.segments(), [&](const Elf64_Phdr& one) {
                return one.p_type == PT_LOAD && one.p_vaddr == index.segment().start;
            });
            const auto bytes = file.bytes(segment->p_offset, segment->p_filesz);
            memory.assign(bytes.begin(), bytes.end());
            shift = agent::addressOf(memory.data()) - segment->p_vaddr;
            tables = {index.segment().shifted(shift), index.entries(), index.base() + shift};
        }

        std::uint64_t randomAddress(std::mt19937& random) const {
            const auto entry = index.entries()[random() % index.entries().size()];
            return index.base() + entry.code + random() % (random() % 2 == 0 ? 16 : 512);
        }

        ElfFile file;
        FrameIndex index;
        std::vector<std::uint8_t> memory;
        std::uint64_t shift = 0;
        agent::FrameTables tables;
    };

    // 0 unless the register is saved at an offset from the CFA.
    static unsigned wordsBelowCfa(Dwarf_Frame* frame, int column) {
        std::array<Dwarf_Op, 3> room{};
        Dwarf_Op* operations = nullptr;
        std::size_t count = 0;
        dwarf_frame_register(frame, column, room.data(), &operations, &count);
        const bool saved = count == 2 && operations[0].atom == DW_OP_call_frame_cfa &&
                           operations[1].atom == DW_OP_plus_uconst;
        return saved ? -operations[1].number / 8 : 0;
    }

    static void compare(const std::string& path) {
        const LoadedTables loaded(path);
        elf_version(EV_CURRENT);
        const Owned<Elf, elf_end> elf(
            elf_begin(loaded.file.descriptor().get(), ELF_C_READ_MMAP, nullptr));
        const Owned<Dwarf_CFI, dwarf_cfi_end> cfi(dwarf_getcfi_elf(elf.get()));

        constexpr int trials = 5000;
        int described = 0, compared = 0;
        std::mt19937 random(1);
        for (int trial = 0; trial < trials; ++trial) {
            const std::uint64_t pc = loaded.randomAddress(random);
            const std::string where = fmt::format("at {:#x}", pc);
            const UnwindRule rule = findUnwindRule(loaded.tables, pc + loaded.shift);
            Dwarf_Frame* found = nullptr;
            if (dwarf_cfi_addrframe(cfi.get(), pc, &found) != 0) {
                CPPUNIT_ASSERT_MESSAGE(where, rule.kind == UnwindRule::Kind::none);
                continue;
            }
            ++described;
            const Owned<Dwarf_Frame, std::free> frame(found);
            Dwarf_Op* cfa = nullptr;
            std::size_t count = 0;
            dwarf_frame_cfa(found, &cfa, &count);
            if (count != 1 || rule.kind != UnwindRule::Kind::direct) continue;

            ++compared;
            CPPUNIT_ASSERT_EQUAL_MESSAGE(where, cfa->number, Dwarf_Word{rule.base});
            CPPUNIT_ASSERT_EQUAL_MESSAGE(where, static_cast<std::int32_t>(cfa->number2),
                                         rule.offset);
            if (rule.base != agent::column::rsp && rule.base != agent::column::rbp) continue;
            CPPUNIT_ASSERT_EQUAL_MESSAGE(where, wordsBelowCfa(found, agent::column::rbp),
                                         unsigned{rule.rbp});
            CPPUNIT_ASSERT_EQUAL_MESSAGE(where, wordsBelowCfa(found, agent::column::rbx),
                                         unsigned{rule.rbx});
        }
        CPPUNIT_ASSERT(described > trials / 2);
        CPPUNIT_ASSERT(compared > described * 0.98);
    }

    static std::string cLibrary() { return requireFile("/lib/x86_64-linux-gnu/libc.so.6"); }

    void agreesWithLibdwOnTheCLibrary() { compare(cLibrary()); }
    void agreesWithLibdwOnAStaticProgram() { compare(testProgram("shares-static")); }

    void damagedTablesAreReadWithinBounds() {
        LoadedTables loaded(cLibrary());
        std::mt19937 random(2);
        for (std::size_t flip = 0; flip < loaded.memory.size() / 20; ++flip) {
            loaded.memory[random() % loaded.memory.size()] = random();
        }
        for (int trial = 0; trial < 20000; ++trial) {
            const std::uint64_t pc = loaded.randomAddress(random) + loaded.shift;
            findUnwindRule(loaded.tables, pc);
            if (const auto description = precedingFrameDescription(loaded.tables, pc)) {
                CPPUNIT_ASSERT(loaded.tables.memory.covers(description->instructions));
                CPPUNIT_ASSERT(loaded.tables.memory.covers(description->commonInstructions));
            }
        }
    }
};

CPPUNIT_TEST_SUITE_REGISTRATION(UnwindRuleTest);

}  // namespace pca::test
