#include <fmt/core.h>

#include <array>

#include "analyzer/draw/sheets.h"
#include "common/base/printable.h"
#include "common/base/xml.h"

namespace pca {
namespace {

// DejaVu Sans from the space on, in hundredths of its size. A viewer that lacks it takes a font
// that is narrower, so the text still fits.
constexpr std::array<std::uint8_t, 95> advances{
    32, 40, 46, 84, 64, 95, 78, 27, 39,  39, 50, 84, 32, 36, 32, 34, 64, 64, 64, 64, 64, 64, 64, 64,
    64, 64, 34, 34, 84, 84, 84, 53, 100, 68, 69, 70, 77, 63, 58, 77, 75, 29, 29, 66, 56, 86, 75, 79,
    60, 79, 69, 63, 61, 73, 68, 99, 69,  61, 69, 39, 34, 39, 84, 50, 50, 61, 63, 55, 63, 62, 35, 63,
    63, 28, 28, 58, 28, 97, 63, 61, 63,  63, 41, 52, 39, 63, 59, 82, 59, 59, 52, 64, 34, 64, 84};
constexpr double otherAdvance = 80;
constexpr double fixedAdvance = 60.3;
constexpr double boldWidening = 1.16;

class SvgSheet : public Sheet {
public:
    explicit SvgSheet(std::string title) : title_(std::move(title)) {}

    int widthOf(const std::string& text, Lettering lettering) const override {
        auto columns = static_cast<double>(displayWidth(text));
        double sum = 0;
        for (const unsigned char byte : text) {
            if (byte < ' ' || byte > '~') continue;
            sum += lettering == Lettering::fixed ? fixedAdvance : advances.at(byte - ' ');
            --columns;
        }
        sum += columns * otherAdvance;
        if (lettering == Lettering::bold) sum *= boldWidening;
        return static_cast<int>(sum * fontSize / 100) + 1;
    }

    void startPage(int width, int height) override {
        svg_ = fmt::format(
            R"(<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" )"
            R"(font-family="DejaVu Sans, Verdana, sans-serif" font-size="{2}" )"
            R"(shape-rendering="crispEdges">
<title>{3}</title>
)",
            width, height, fontSize, escapeXml(title_));
    }

    // Boxes of one colour that follow each other make one path.
    void fill(Rect area, Colour colour) override {
        if (area.isEmpty()) return;
        if (colour != pathColour_) endPath();
        pathColour_ = colour;
        path_ +=
            fmt::format("M{} {}h{}v{}h-{}z", area.x, area.y, area.width, area.height, area.width);
    }

    void stroke(std::span<const Stroke> strokes, Colour colour) override {
        endPath();
        svg_ += fmt::format(
            R"svg(<path stroke="#{:06x}" shape-rendering="auto" transform="translate(.5 .5)" d=")svg",
            static_cast<unsigned>(colour));
        for (const auto& [fromX, fromY, toX, toY] : strokes)
            svg_ += fmt::format("M{} {}L{} {}", fromX, fromY, toX, toY);
        svg_ += "\"/>\n";
    }

    void write(Rect area, const std::string& text, Lettering lettering, Colour colour) override {
        endPath();
        constexpr std::array styles{"", R"( font-weight="bold")",
                                    R"( font-family="DejaVu Sans Mono, monospace")"};
        const bool hasSpacing = text.starts_with(' ') || text.find("  ") != std::string::npos;
        svg_ += fmt::format("<text x=\"{}\" y=\"{}\" fill=\"#{:06x}\"{}{}>{}</text>\n", area.x,
                            baselineIn(area), static_cast<unsigned>(colour),
                            styles.at(static_cast<std::size_t>(lettering)),
                            hasSpacing ? R"( xml:space="preserve")" : "", escapeXml(text));
    }

    bool takesTips() const override { return true; }

    void addTip(Rect area, const std::string& text) override {
        if (area.isEmpty()) return;
        tips_ += fmt::format(
            "<rect x=\"{}\" y=\"{}\" width=\"{}\" height=\"{}\"><title>{}</title></rect>\n", area.x,
            area.y, area.width, area.height, escapeXml(text));
    }

    std::string finish() override {
        endPath();
        return svg_ + "<g fill=\"none\" pointer-events=\"all\">\n" + tips_ + "</g>\n</svg>\n";
    }

private:
    void endPath() {
        if (path_.empty()) return;
        svg_ += fmt::format("<path fill=\"#{:06x}\" d=\"{}\"/>\n",
                            static_cast<unsigned>(pathColour_), path_);
        path_.clear();
    }

    std::string title_;
    std::string svg_;
    std::string tips_;
    std::string path_;
    Colour pathColour_{};
};

}  // namespace

std::unique_ptr<Sheet> svgSheet(const std::string& title) {
    return std::make_unique<SvgSheet>(title);
}

}  // namespace pca
