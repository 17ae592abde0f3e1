// The Collector's handling of text, which needs no display.
#include <cppunit/extensions/HelperMacros.h>

#include <filesystem>
#include <random>

#include "collector/window/shell_words.h"
#include "collector/window/transcript.h"
#include "common/base/error.h"
#include "common/base/printable.h"
#include "common/base/shell_quote.h"
#include "tests/support/command.h"
#include "tests/support/scratch.h"

namespace pca::test {
namespace {

std::string randomBytes(std::mt19937& random, std::size_t most) {
    const std::string awkward = "'\"\\$`*?~ \t\r\n\b\x1b[];#{}|am\xc3\xa9\xff";
    std::string bytes(random() % most, ' ');
    for (char& byte : bytes) byte = awkward[random() % awkward.size()];
    return bytes;
}

std::string shown(const std::string& bytes) {
    Transcript transcript;
    const std::string finished = transcript.add(bytes);
    return finished + transcript.openLine();
}

}  // namespace

class CollectorTextTest : public CppUnit::TestFixture {
    CPPUNIT_TEST_SUITE(CollectorTextTest);
    CPPUNIT_TEST(anyArgumentsSurviveTheirField);
    CPPUNIT_TEST(argumentsExpandButRunNothing);
    CPPUNIT_TEST(outputLooksAsOnTerminal);
    CPPUNIT_TEST(outputIsTheSameInAnyPieces);
    CPPUNIT_TEST_SUITE_END();

    void anyArgumentsSurviveTheirField() {
        std::mt19937 random(1);
        for (int trial = 0; trial < 2000; ++trial) {
            const Words words{randomBytes(random, 8), randomBytes(random, 3), "last"};
            CPPUNIT_ASSERT_MESSAGE(shellLine(words), shellWords(shellLine(words), "/") == words);
        }
    }

    void argumentsExpandButRunNothing() {
        const Scratch scratch;
        scratch.write("a b.dat", "");
        CPPUNIT_ASSERT(shellWords("*.dat '*' x\\ y", scratch.path()) ==
                       Words({"a b.dat", "*", "x y"}));
        for (const char* text : {"$(touch made)", "`touch made`", "a; touch made", "> made", "'"}) {
            CPPUNIT_ASSERT_THROW(shellWords(text, scratch.path()), Error);
        }
        CPPUNIT_ASSERT(!std::filesystem::exists(scratch.path("made")));
    }

    void outputLooksAsOnTerminal() {
        CPPUNIT_ASSERT_EQUAL(std::string("a\nb"), shown("a\r\r\nb"));
        CPPUNIT_ASSERT_EQUAL(std::string("100%\n"), shown("10%\r55%\r100%\r\n"));
        CPPUNIT_ASSERT_EQUAL(std::string("red"), shown("\x1b]0;title\a\x1b[1;31mred\x1b(B\x1b[m"));
        CPPUNIT_ASSERT_EQUAL(std::string("é       b"), shown("éü\b\tb"));
    }

    void outputIsTheSameInAnyPieces() {
        std::mt19937 random(2);
        for (int trial = 0; trial < 500; ++trial) {
            const std::string bytes = randomBytes(random, 60);
            Transcript transcript;
            std::string text;
            for (const char byte : bytes) text += transcript.add({&byte, 1});
            text += transcript.openLine();
            CPPUNIT_ASSERT_EQUAL(shown(bytes), text);
            std::erase(text, '\n');
            CPPUNIT_ASSERT_EQUAL(printable(text), text);
        }
    }
};

CPPUNIT_TEST_SUITE_REGISTRATION(CollectorTextTest);

}  // namespace pca::test
