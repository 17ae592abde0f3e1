// SVG, PNG and PDF from `pca export`, as other programs read them.
#include <cppunit/extensions/HelperMacros.h>
#include <fmt/core.h>

#include <algorithm>

#include "tests/support/assertions.h"
#include "tests/support/paths.h"
#include "tests/support/skip.h"
#include "tests/unit/made_charts.h"

namespace pca::test {
namespace {

std::string saved(const MadeFile& file, const std::string& format, Words options) {
    if (format != "svg") requireFile(buildPath("pca-cairo.so"));
    std::string path = file.scratch().path("chart." + format);
    options.insert(options.end(), {"--to", format, "-o", path});
    assertStatus(0, file.pca("export", options));
    return path;
}

// What is written on it, without the tips.
std::string textOfSvg(const std::string& path) {
    return outputOf(
        {.words = {requireTool("xmllint"), "--xpath", "//*[local-name()='text']/text()", path}});
}

std::string textOfPdf(const std::string& path) {
    return outputOf({.words = {requireTool("pdftotext"), "-layout", path, "-"}});
}

// How many pixels have a colour. librsvg decodes the PNG, and poppler gives the pixels.
std::size_t pixelsOf(const MadeFile& file, const std::string& colour) {
    const std::string page = file.scratch().write(
        "page.svg", R"(<svg xmlns="http://www.w3.org/2000/svg" width="600" height="400">)"
                    R"(<image href="chart.png" width="600" height="400"/></svg>)");
    const std::string pdf = file.scratch().path("page.pdf");
    outputOf({.words = {requireTool("rsvg-convert"), "-f", "pdf", "-o", pdf, page}});
    const std::string pixels = outputOf({.words = {requireTool("pdftoppm"), "-r", "96", pdf}});
    std::size_t count = 0;
    for (std::size_t at = 0; (at = pixels.find(colour, at)) != std::string::npos; at += 3) ++count;
    return count;
}

Lines manyRoutines(int count) {
    Lines lines;
    for (int i = 0; i < count; ++i) lines.push_back(fmt::format("{} main;f{}", 2 * count - i, i));
    return lines;
}

}  // namespace

class ImagesTest : public CppUnit::TestFixture {
    CPPUNIT_TEST_SUITE(ImagesTest);
    CPPUNIT_TEST(everyChartHasItsNamesAndNumbers);
    CPPUNIT_TEST(pngHasBarsAsLongAsTheirShares);
    CPPUNIT_TEST(oddNamesStayText);
    CPPUNIT_TEST(longChartsHavePagesOrSayWhatTheyLack);
    CPPUNIT_TEST(emptyChartsHaveTheirHeadings);
    CPPUNIT_TEST(wrongCallsSayWhatIsRight);
    CPPUNIT_TEST_SUITE_END();

    void everyChartHasItsNamesAndNumbers() {
        const MadeFile file;
        const std::string text = "int main() {\n    solve(grid);\n}\nvoid solve() {}\n";
        const std::string source = file.scratch().write("a.c", text);
        for (const int time : {4000, 1500}) {
            MadeRun run({fmt::format("{0} main@{1}:2;solve@{1}:4", time, source),
                         fmt::format("500 main@{}:1", source)});
            run.events = {{1'000'000}, {"halfway"}};
            file.add(run);
        }
        const std::vector<std::pair<Words, Words>> cases{
            {{}, {"solve", "1.500 s", "75.0%"}},
            {{"--format", "table"}, {"95% interval", "Inclusive"}},
            {{"--metric", "cpu:time,elapsed:time"}, {"elapsed:time", "solve"}},
            {{"--chart", "source", "--element", "main"}, {"solve(grid);", "0.500 s"}},
            {{"--chart", "tree", "--callers"}, {"tree of callers", "solve"}},
            {{"--chart", "callers", "--element", "solve"}, {"main", "solve"}},
            {{"--base", file.path() + ":1"}, {"4.000 s", "1.500 s"}},
            {{"--chart", "flame", "--zoom", "solve"}, {"solve", "Full width: 1.500 s"}},
            {{"--chart", "flame", "--base", file.path() + ":1"}, {"more than before"}},
            {{"--chart", "timeline"}, {"t1 101", "halfway", "running"}},
            {{"--chart", "2d", "--by", "routine,thread"}, {"solve", "t1 101", "1.500 s"}},
        };
        for (const auto& [options, expected] : cases) {
            for (const std::string& shown :
                 {textOfSvg(saved(file, "svg", options)), textOfPdf(saved(file, "pdf", options))}) {
                for (const std::string& part : expected) assertContains(shown, part);
                assertContains(shown, "2.000 s");
            }
        }
    }

    void pngHasBarsAsLongAsTheirShares() {
        const auto bluePixels = [](int second) {
            const MadeFile file(Lines{"1000 one", fmt::format("{} two", second)});
            saved(file, "png", {});
            return static_cast<double>(pixelsOf(file, "\x42\x78\xb3"));
        };
        assertNear("1.25 bars to 2", 0.625, 0.04, bluePixels(250) / bluePixels(1000));
    }

    void oddNamesStayText() {
        MadeRun run({"100 </text><script>&\"\xe9\x01\xef\xbf\xbf\xed\xa0\x80"});
        run.events = {{1000}, {"]]><b>\x1b\xff"}};
        const MadeFile file(run);
        for (const char* chart : {"histogram", "flame", "timeline", "2d"}) {
            const bool hasEvent = chart == std::string_view("timeline");
            const std::string svg = saved(file, "svg", {"--chart", chart});
            assertContains(textOfSvg(svg), hasEvent ? "&lt;b&gt;\\x1b" : "&lt;script&gt;&amp;");
            assertLacks(readFile(svg), "<script");
            outputOf({.words = {requireTool("rsvg-convert"), svg}});
            assertContains(textOfPdf(saved(file, "pdf", {"--chart", chart})),
                           hasEvent ? "]]><b>\\x1b\u00ff" : "<script>&\"\u00e9\\x01");
        }
    }

    void longChartsHavePagesOrSayWhatTheyLack() {
        const MadeFile file(manyRoutines(200));
        assertContains(textOfSvg(saved(file, "svg", {})), "(160 more)");
        assertContains(textOfSvg(saved(file, "svg", {"--chart", "2d"})),
                       "Not shown: 160 more rows");
        const std::string text = textOfPdf(saved(file, "pdf", {"--min", "0"}));
        CPPUNIT_ASSERT_EQUAL(3L, std::ranges::count(text, '\f'));
        for (int i = 0; i < 200; ++i) {
            const std::string name = fmt::format(" f{} ", i);
            assertContains(text, name);
            CPPUNIT_ASSERT_EQUAL(text.find(name), text.rfind(name));
        }
    }

    void emptyChartsHaveTheirHeadings() {
        const MadeFile file(manyRoutines(1));
        for (const char* chart : {"histogram", "tree", "flame", "timeline", "2d"}) {
            const std::string text =
                textOfSvg(saved(file, "svg", {"--chart", chart, "--where", "time>99"}));
            assertContains(text, "Only where time&gt;99");
            assertContains(text, "(no rows)");
        }
    }

    void wrongCallsSayWhatIsRight() {
        const MadeFile file(manyRoutines(1));
        const std::vector<std::pair<Words, std::string>> cases{
            {{"--to", "svg", "--chart", "pie"}, "timeline"},
            {{"--to", "lcov", "--chart", "flame"}, "svg, png, pdf and csv"},
            {{"--to", "svg", "--zoom", "f0"}, "--chart flame"},
            {{"--to", "svg", "--chart", "timeline", "--by", "routine"}, "--chart 2d"},
            {{"--to", "svg", "--chart", "flame", "--metric", "user,system"}, "one metric"},
        };
        for (const auto& [options, advice] : cases) {
            const Outcome outcome = file.pca("export", options);
            assertStatus(2, outcome);
            assertContains(outcome.errors, advice);
        }
        const Outcome onTerminal =
            run({.words = {pcaPath(), "export", file.path(), "--to", "png"}, .terminal = true});
        assertStatus(2, onTerminal);
        assertContains(onTerminal.output, "-o chart.png");
    }
};

CPPUNIT_TEST_SUITE_REGISTRATION(ImagesTest);

}  // namespace pca::test
