// What charts are drawn on: a window or a file. Boxes, strokes and text are all that it takes,
// since every X server can draw those, and cheaply.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>

namespace pca {

enum class Colour : std::uint32_t {};  // 0xRRGGBB
enum class Lettering : std::uint8_t { plain, bold, fixed };

// In pixels, from the top left.
struct Rect {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;

    int right() const { return x + width; }
    int bottom() const { return y + height; }
    bool isEmpty() const { return width <= 0 || height <= 0; }
    bool holds(int pointX, int pointY) const {
        return pointX >= x && pointX < right() && pointY >= y && pointY < bottom();
    }
    Rect inset(int across, int down) const {
        return {x + across, y + down, width - 2 * across, height - 2 * down};
    }

    // Each cuts a strip off this area, and returns it.
    Rect takeTop(int size) {
        size = std::clamp(size, 0, std::max(height, 0));
        y += size;
        height -= size;
        return {x, y - size, width, size};
    }
    Rect takeLeft(int size) {
        size = std::clamp(size, 0, std::max(width, 0));
        x += size;
        width -= size;
        return {x - size, y, size, height};
    }
};

// A straight line, one pixel wide, between the middles of two pixels.
struct Stroke {
    int fromX = 0;
    int fromY = 0;
    int toX = 0;
    int toY = 0;
};

// Text is printable UTF-8.
class Canvas {
public:
    virtual ~Canvas() = default;

    virtual int lineHeight() const = 0;
    virtual int widthOf(const std::string& text, Lettering lettering) const = 0;

    virtual void fill(Rect area, Colour colour) = 0;
    virtual void stroke(std::span<const Stroke> strokes, Colour colour) = 0;
    // From the left of an area that it fits in, and centred in its height.
    virtual void write(Rect area, const std::string& text, Lettering lettering, Colour colour) = 0;

    // For a file that shows text under the pointer.
    virtual bool takesTips() const { return false; }
    virtual void addTip(Rect /*area*/, const std::string& /*text*/) {}
};

// The canvas of a file.
class Sheet : public Canvas {
public:
    static constexpr int fontSize = 13;

    int lineHeight() const override { return 16; }
    virtual void startPage(int width, int height) = 0;  // only PDF can have a second
    virtual std::string finish() = 0;                   // the bytes; empty if it failed

protected:
    static int baselineIn(Rect area) { return area.y + (area.height - 16) / 2 + fontSize - 1; }
};

}  // namespace pca
