// The unwinder on made-up stacks.
#include "collector/agent/unwinder.h"

#include <cppunit/extensions/HelperMacros.h>

#include <map>
#include <random>
#include <set>
#include <utility>
#include <vector>

#include "collector/agent/frame_list.h"

namespace pca::test {

using agent::UnwindRule;
using Addresses = std::vector<std::uint64_t>;
using Kind = UnwindRule::Kind;
namespace column = agent::column;

class UnwinderTest : public CppUnit::TestFixture {
    CPPUNIT_TEST_SUITE(UnwinderTest);
    CPPUNIT_TEST(followsRulesOnRspAndRbp);
    CPPUNIT_TEST(findsAReturnAddressInARegister);
    CPPUNIT_TEST(crossesASignalFrame);
    CPPUNIT_TEST(fallsBackOnFramePointers);
    CPPUNIT_TEST(unreadableMemoryCutsTheStackShort);
    CPPUNIT_TEST(endsOnAnyGarbage);
    CPPUNIT_TEST(deepRecursionKeepsEveryCallSite);
    CPPUNIT_TEST_SUITE_END();

    // Routine n has the addresses n00 to nff, and one rule for all of them.
    struct MadeUp {
        std::map<std::uint64_t, UnwindRule> rules;
        std::map<std::uint64_t, std::uint64_t> memory;
        agent::Registers registers{};
        bool whole = false;

        UnwindRule ruleAt(std::uint64_t pc) const {
            return rules.contains(pc >> 8) ? rules.at(pc >> 8) : UnwindRule{};
        }
        bool read(std::uint64_t address, std::uint64_t& word) const {
            if (memory.contains(address)) word = memory.at(address);
            return memory.contains(address);
        }
        void distrust() {}

        Addresses walk() {
            agent::Unwinder unwinder(registers, 0xffff0, *this);
            Addresses frames;
            do frames.push_back(unwinder.address());
            while (unwinder.step());
            whole = unwinder.reachedStart();
            return frames;
        }
    };

    static UnwindRule cfaAt(unsigned base, int offset, unsigned rbpPlace = UnwindRule::unchanged) {
        UnwindRule rule(Kind::direct);
        rule.base = base;
        rule.offset = offset;
        rule.rbp = rbpPlace;
        return rule;
    }

    // Routine 1, which uses rbp for data, was called by 2, whose frame hangs on rbp, and that by 3.
    static MadeUp threeFrames() {
        MadeUp stack;
        stack.rules = {
            {1, cfaAt(column::rsp, 24, 2)}, {2, cfaAt(column::rbp, 16, 2)}, {3, Kind::outermost}};
        stack.memory = {{0x8008, 0x9000}, {0x8010, 0x221}, {0x9000, 0}, {0x9008, 0x331}};
        stack.registers.rip = 0x110;
        stack.registers.rsp = 0x8000;
        stack.registers.rbp = 42;
        return stack;
    }

    void followsRulesOnRspAndRbp() {
        MadeUp stack = threeFrames();
        CPPUNIT_ASSERT(stack.walk() == (Addresses{0x110, 0x220, 0x330}));
        CPPUNIT_ASSERT(stack.whole);
    }

    void findsAReturnAddressInARegister() {
        MadeUp stack = threeFrames();
        stack.rules[4] = cfaAt(column::rsp, 0);
        stack.rules[4].returnColumn = 5;
        stack.registers.rip = 0x440;
        stack.registers.rdi = 0x111;
        CPPUNIT_ASSERT(stack.walk() == (Addresses{0x440, 0x110, 0x220, 0x330}));
    }

    void crossesASignalFrame() {
        MadeUp stack = threeFrames();
        stack.rules[4] = cfaAt(column::rsp, 8);
        stack.rules[5] = Kind::signalFrame;
        // On an alternate stack, which lies above the interrupted one.
        stack.memory[0xa000] = 0x551;
        std::uint64_t address = 0xa008 + offsetof(agent::Context, registers);
        for (const auto word : __builtin_bit_cast(std::array<std::uint64_t, 18>, stack.registers)) {
            stack.memory[std::exchange(address, address + 8)] = word;
        }
        stack.registers.rip = 0x440;
        stack.registers.rsp = 0xa000;
        CPPUNIT_ASSERT(stack.walk() == (Addresses{0x440, 0x550, 0x110, 0x220, 0x330}));
    }

    void fallsBackOnFramePointers() {
        MadeUp stack = threeFrames();
        stack.rules.clear();
        stack.registers.rbp = 0x8008;
        CPPUNIT_ASSERT(stack.walk() == (Addresses{0x110, 0x220, 0x330}));
        CPPUNIT_ASSERT(stack.whole);
    }

    void unreadableMemoryCutsTheStackShort() {
        MadeUp stack = threeFrames();
        stack.memory.erase(0x9008);
        CPPUNIT_ASSERT(stack.walk() == (Addresses{0x110, 0x220}));
        CPPUNIT_ASSERT(!stack.whole);
    }

    void endsOnAnyGarbage() {
        std::mt19937 random(3);
        const auto anyWord = [&] {
            return random() % 2 == 0 ? random() % 0x800 : 0x8000 + random() % 64 * 8;
        };
        for (int trial = 0; trial < 2000; ++trial) {
            MadeUp stack = threeFrames();
            for (std::uint64_t word = 0; word < 64; ++word)
                stack.memory[0x8000 + 8 * word] = anyWord();
            for (std::uint64_t routine = 0; routine < 8; ++routine) {
                stack.rules[routine] =
                    cfaAt(random() % 8, static_cast<int>(random() % 8 * 8) - 16, random() % 4);
                stack.rules[routine].kind = static_cast<Kind>(random() % 4);
            }
            // Each frame takes a word, and only a signal frame can lead back down.
            CPPUNIT_ASSERT(stack.walk().size() <= std::size_t{66} * 256);
        }
    }

    void deepRecursionKeepsEveryCallSite() {
        Addresses kept(agent::mostFrames);
        agent::FrameList list(kept.data());
        std::set<std::uint64_t> sites{agent::omittedFrames};
        const auto add = [&](std::uint64_t address) {
            sites.insert(address);
            CPPUNIT_ASSERT(list.add(address));
        };
        for (std::uint64_t layer = 1; layer <= 5; ++layer) {
            for (std::uint64_t depth = 0; depth < 30000; ++depth) add(layer * 100 + depth % 3);
            add(layer);
        }
        kept.resize(list.size());
        CPPUNIT_ASSERT(sites == std::set(kept.begin(), kept.end()));
        CPPUNIT_ASSERT_EQUAL(std::uint64_t{5}, kept.back());
    }
};

CPPUNIT_TEST_SUITE_REGISTRATION(UnwinderTest);

}  // namespace pca::test
