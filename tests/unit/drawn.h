// A picture, drawn on a canvas that only takes notes.
#pragma once

#include <cppunit/TestAssert.h>

#include "analyzer/draw/palette.h"
#include "analyzer/draw/picture.h"
#include "common/base/printable.h"

namespace pca::test {

struct Notes : Canvas {
    int lineHeight() const override { return 16; }
    int widthOf(const std::string& text, Lettering /*lettering*/) const override {
        return 7 * static_cast<int>(displayWidth(text));
    }
    void fill(Rect area, Colour colour) override {
        if (!area.isEmpty()) fills.emplace_back(area, colour);
    }
    void stroke(std::span<const Stroke> lines, Colour /*colour*/) override {
        strokes.insert(strokes.end(), lines.begin(), lines.end());
    }
    void write(Rect area, const std::string& text, Lettering lettering, Colour) override {
        CPPUNIT_ASSERT_MESSAGE(text, widthOf(text, lettering) <= area.width);
        CPPUNIT_ASSERT_EQUAL(printable(text), text);
        texts += text + "\n";
    }
    Colour colourAt(Rect area) const {
        Colour found = palette::paper;
        for (const auto& [filled, colour] : fills) {
            if (filled.holds(area.x + area.width / 2, area.y + area.height / 2)) found = colour;
        }
        return found;
    }

    std::vector<std::pair<Rect, Colour>> fills;
    std::vector<Stroke> strokes;
    std::string texts;
};

struct Drawn {
    explicit Drawn(Chart made, const Viewing& viewing = {}, Rect area = {0, 0, 1000, 400})
        : chart(std::move(made)), picture(makePicture(chart)) {
        picture->view(viewing);
        picture->layOut(notes, area);
        picture->draw(notes);
    }
    Spot spotOf(const std::string& name) const {
        const auto labelOf = [](const Row& row) { return row.keys.at(0)->label; };
        return {static_cast<std::size_t>(std::ranges::find(chart.rows, name, labelOf) -
                                         chart.rows.begin())};
    }
    Rect areaOf(const std::string& name) const { return picture->areaOf(spotOf(name)); }

    Chart chart;
    std::unique_ptr<Picture> picture;
    Notes notes;
};

}  // namespace pca::test
