#include <cppunit/extensions/HelperMacros.h>

#include <sstream>

#include "common/base/error.h"
#include "common/help/library.h"
#include "common/help/plain_text.h"
#include "tests/support/assertions.h"
#include "tests/support/paths.h"
#include "tests/support/scratch.h"

namespace pca::test {

class HelpTest : public CppUnit::TestFixture {
    CPPUNIT_TEST_SUITE(HelpTest);
    CPPUNIT_TEST(noLinkIsDeadAndNoTopicEmpty);
    CPPUNIT_TEST(searchPutsTitlesFirst);
    CPPUNIT_TEST(brokenFileIsNamedWithItsLine);
    CPPUNIT_TEST(commandShowsTopicsWithinTheTerminal);
    CPPUNIT_TEST_SUITE_END();

    void noLinkIsDeadAndNoTopicEmpty() {
        const HelpLibrary library(sourcePath("help"));
        CPPUNIT_ASSERT(library.topics().size() > 100);
        for (const HelpTopic& topic : library.topics()) {
            CPPUNIT_ASSERT_MESSAGE(topic.id, !topic.title.empty() && !topic.blocks.empty());
            CPPUNIT_ASSERT_MESSAGE(topic.id + " leads nowhere", !topic.related.empty());
            for (const std::string& id : topic.related) {
                CPPUNIT_ASSERT_MESSAGE(topic.id + " links to " + id, library.find(id));
            }
        }
    }

    void searchPutsTitlesFirst() {
        const Scratch scratch;
        scratch.write("a.xml", R"(<help>
            <topic id="one" title="One"><p>Red and
                green</p></topic>
            <topic id="two" title="Green, Red"><item>x</item></topic>
            <topic id="three" title="Red"><term name="Deep Blue">Dark.</term></topic></help>)");
        const HelpLibrary library(scratch.path());
        const auto found = library.search("GREEN red");
        CPPUNIT_ASSERT(found == std::vector({library.find("two"), library.find("one")}));
        CPPUNIT_ASSERT_EQUAL(std::string("Red and\ngreen\n"), plainText(*found.back(), 9));
        CPPUNIT_ASSERT_EQUAL(std::string("Dark.\n"), plainText(*library.find("deep blue"), 80));
    }

    void brokenFileIsNamedWithItsLine() {
        const Scratch scratch;
        scratch.write("a.xml", "<help>\n<topic></help>");
        try {
            const HelpLibrary library(scratch.path());
            CPPUNIT_FAIL("it was accepted");
        } catch (const Error& failure) {
            assertContains(failure.what(), "a.xml: line 2");
        }
    }

    void commandShowsTopicsWithinTheTerminal() {
        const auto help = [](Words words) {
            words.insert(words.begin(), {pcaPath(), "help"});
            return run({.words = words, .environment = {{"COLUMNS", "70"}}});
        };
        assertContains(help({}).output, "pca help preparing");
        assertContains(help({"I/O", "bound"}).output, "mostly blocked");
        assertContains(help({"setuid"}).output, "pca help preparing");
        assertContains(help({"report"}).output, "Usage: pca report");
        assertStatus(2, help({"xyzzy"}));
        std::istringstream glossary(help({"glossary"}).output);
        for (std::string line; std::getline(glossary, line);) CPPUNIT_ASSERT(line.size() <= 70);
    }
};

CPPUNIT_TEST_SUITE_REGISTRATION(HelpTest);

}  // namespace pca::test
