// Text in pictures: names that are shortened to fit, and legends.
#pragma once

#include <vector>

#include "analyzer/draw/canvas.h"
#include "analyzer/draw/palette.h"

namespace pca {

struct Key;

struct Caption {
    enum class Place : std::uint8_t { left, centre, right };

    std::string text{};
    Colour colour = palette::text;
    Lettering lettering = Lettering::plain;
    Place place = Place::left;
};

// A name loses what says least, and other text its end. Both write nothing if too little is left.
void writeName(Canvas& canvas, Rect area, Caption caption);
void writeText(Canvas& canvas, Rect area, Caption caption);

// Of a key on an axis: a range is named by where it begins.
std::string tickText(const Key& key);

void outline(Canvas& canvas, Rect area, int thickness, Colour colour);

struct LegendEntry {
    std::vector<Colour> colours;
    std::string text;
};
// On one line: the entries from the left, and the remark at the right, as far as there is room.
void drawLegend(Canvas& canvas, Rect area, const std::vector<LegendEntry>& entries,
                const std::string& remark);

}  // namespace pca
