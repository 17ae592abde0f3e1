// Drawing on a widget, with plain Xlib and the fonts and colours of the resources. That works on
// any server, and is the cheapest over a remote display. A picture is made off screen, so that it
// never flickers.
#pragma once

#include <X11/Intrinsic.h>

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace pca {

enum class Ink {
    text,
    faintText,
    paper,
    stripe,
    heading,
    rule,
    selection,
    bar,
    lightBar,
    hot,
    uncovered,
    partlyCovered,
    accepted
};
enum class Face { ui, bold, mono };
enum class Align { left, right };

// For pictures, which bring their own colours. A full colour map gives the nearest that it has.
enum class Rgb : std::uint32_t {};  // 0xRRGGBB

struct Box {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;

    int right() const { return x + width; }
    int bottom() const { return y + height; }
};

class Painter {
public:
    explicit Painter(Widget widget);
    ~Painter();

    // Measuring needs no window yet.
    int lineHeight() const;
    int width(const std::string& text, Face face) const;
    std::string shortened(const std::string& text, Face face, int room) const;

    Box begin();  // a blank picture of the widget's size
    void fill(Box box, Ink ink);
    void fill(Box box, Rgb colour);
    void outline(Box box, Ink ink);
    void polygon(std::vector<XPoint> corners, Ink ink);
    void segments(std::vector<XSegment> lines, Rgb colour);
    // UTF-8, from `x`, centred in the height of `clip`.
    void text(Box clip, int x, const std::string& text, Face face, Ink ink);
    void text(Box clip, int x, const std::string& text, Face face, Rgb colour);
    void finish();

    // The server keeps a copy of the picture so far, from which a later one can start.
    void keep();
    void beginFromKept();

private:
    struct State;

    Widget widget_;
    std::unique_ptr<State> state_;
};

}  // namespace pca
