#include "analyzer/draw/captions.h"

#include "analyzer/chart/shorten.h"
#include "analyzer/query/ranges.h"
#include "common/base/printable.h"
#include "common/catalog/name_patterns.h"

namespace pca {
namespace {

// `cut` gives the text in a number of columns.
void writeFitted(Canvas& canvas, Rect area, Caption& caption, const auto& cut) {
    constexpr std::size_t fewestColumns = 3;
    constexpr std::size_t mostColumns = 400;
    if (caption.text.empty() || area.isEmpty()) return;
    std::size_t columns = displayWidth(caption.text);
    std::string text = columns > mostColumns ? cut(columns = mostColumns) : caption.text;
    int width = canvas.widthOf(text, caption.lettering);
    while (width > area.width) {
        const std::size_t estimate = displayWidth(text) * area.width / width;
        columns = std::min(columns - 1, estimate + 1);
        if (columns < fewestColumns) return;
        text = cut(columns);
        width = canvas.widthOf(text, caption.lettering);
    }
    area.takeLeft((area.width - width) * static_cast<int>(caption.place) / 2);
    canvas.write(area, text, caption.lettering, caption.colour);
}

std::string startOf(std::string_view text, std::size_t columns) {
    return std::string(firstColumns(text, columns - 1)) + "…";
}

// In a narrow frame, the start of the innermost name says more than both ends of the whole.
std::string nameIn(const std::string& name, std::size_t columns) {
    constexpr std::size_t fewestForBothEnds = 16;
    std::string inner = withoutBracketed(name, '<', '>', "");
    if (!inner.starts_with('(')) inner = withoutBracketed(inner, '(', ')', "");
    const std::size_t scope = inner.rfind("::");
    if (scope != std::string::npos) inner.erase(0, scope + 2);
    const std::size_t width = displayWidth(inner);
    if (width + 3 < columns || (scope == std::string::npos && columns >= fewestForBothEnds)) {
        return shorten(name, columns);
    }
    return width <= columns ? inner : startOf(inner, columns);
}

}  // namespace

void writeName(Canvas& canvas, Rect area, Caption caption) {
    writeFitted(canvas, area, caption,
                [&](std::size_t columns) { return nameIn(caption.text, columns); });
}

void writeText(Canvas& canvas, Rect area, Caption caption) {
    writeFitted(canvas, area, caption,
                [&](std::size_t columns) { return startOf(caption.text, columns); });
}

std::string tickText(const Key& key) {
    if (key.viewpoint == Viewpoint::time)
        return key.label.substr(0, key.label.find('-')) + key.label.substr(key.label.rfind(' '));
    if (key.viewpoint == Viewpoint::bytes || key.viewpoint == Viewpoint::bytesSent ||
        key.viewpoint == Viewpoint::bytesReceived)
        return key.label.substr(0, key.label.find('-'));
    return isMoment(key.viewpoint) || key.viewpoint == Viewpoint::duration
               ? key.label.substr(0, key.label.find(" - "))
               : key.label;
}

void outline(Canvas& canvas, Rect area, int thickness, Colour colour) {
    if (area.isEmpty()) return;
    canvas.fill({area.x, area.y, area.width, thickness}, colour);
    canvas.fill({area.x, area.bottom() - thickness, area.width, thickness}, colour);
    canvas.fill({area.x, area.y, thickness, area.height}, colour);
    canvas.fill({area.right() - thickness, area.y, thickness, area.height}, colour);
}

void drawLegend(Canvas& canvas, Rect area, const std::vector<LegendEntry>& entries,
                const std::string& remark) {
    const int line = canvas.lineHeight();
    const int swatch = line * 3 / 4;
    for (const LegendEntry& entry : entries) {
        if (area.width < swatch * static_cast<int>(entry.colours.size()) + 3 * line) return;
        for (const Colour colour : entry.colours) {
            canvas.fill(
                {area.takeLeft(swatch).x, area.y + (area.height - swatch) / 2, swatch, swatch},
                colour);
        }
        if (!entry.colours.empty()) area.takeLeft(line / 3);
        const int width = std::min(canvas.widthOf(entry.text, Lettering::plain), 14 * line);
        writeName(canvas, area.takeLeft(width), {entry.text, palette::faintText});
        area.takeLeft(line);
    }
    if (canvas.widthOf(remark, Lettering::plain) > area.width) return;
    writeText(canvas, area, {remark, palette::faintText, Lettering::plain, Caption::Place::right});
}

}  // namespace pca
