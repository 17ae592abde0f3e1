// The supervisor's end of a ring, which a wild program may have scribbled on.
#include <cppunit/extensions/HelperMacros.h>

#include <memory>
#include <random>

#include "collector/agent/range.h"
#include "collector/record/area.h"

namespace pca::test {

class RingTest : public CppUnit::TestFixture {
    CPPUNIT_TEST_SUITE(RingTest);
    CPPUNIT_TEST(recordsSurviveEveryWrap);
    CPPUNIT_TEST(garbageIsDroppedAndFreesTheRing);
    CPPUNIT_TEST_SUITE_END();

    void recordsSurviveEveryWrap() {
        const auto slot = std::make_unique<agent::Slot>();
        std::uint32_t tail = slot->head = slot->tail = UINT32_MAX - 3 * agent::ringWords;
        std::mt19937 random(4);
        std::vector<std::vector<std::uint64_t>> written, read;
        for (int round = 0; round < 50; ++round) {
            while (slot->head - slot->tail <= agent::ringWords - agent::largestRecordWords) {
                const std::uint32_t words = 1 + random() % agent::largestRecordWords;
                auto& record = written.emplace_back(words, random());
                agent::store(agent::addressOf(record.data()),
                             agent::RecordHeader{agent::RecordKind::sample, words});
                std::ranges::copy(record, &slot->ring[slot->head % agent::ringWords]);
                slot->head += words;
            }
            CPPUNIT_ASSERT(drainRing(*slot, tail, [&](RecordWords words) {
                read.emplace_back(words.begin(), words.end());
                return true;
            }));
        }
        CPPUNIT_ASSERT(written == read);
    }

    void garbageIsDroppedAndFreesTheRing() {
        const auto slot = std::make_unique<agent::Slot>();
        std::mt19937 random(5);
        for (int trial = 0; trial < 200; ++trial) {
            for (std::uint64_t& word : slot->ring) word = (random() >> random() % 32) << 32;
            std::uint32_t tail = slot->tail = random();
            slot->head = slot->tail + (random() >> random() % 32);
            std::size_t total = 0;
            const std::uint32_t published = slot->head - tail;
            const bool sensible = drainRing(*slot, tail, [&](RecordWords words) {
                total += words.size();
                return true;
            });
            CPPUNIT_ASSERT_EQUAL(total == published, sensible);
            CPPUNIT_ASSERT(total <= agent::ringWords);
            CPPUNIT_ASSERT_EQUAL(slot->head.load(), slot->tail.load());
        }
    }
};

CPPUNIT_TEST_SUITE_REGISTRATION(RingTest);

}  // namespace pca::test
