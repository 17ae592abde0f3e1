// A widget as the canvas of a picture.
#pragma once

#include "analyzer/draw/canvas.h"
#include "common/motif/painter.h"

namespace pca {

class PictureCanvas : public Canvas {
public:
    explicit PictureCanvas(Widget area) : painter_(area) {}

    Painter& painter() { return painter_; }

    int lineHeight() const override { return painter_.lineHeight(); }
    int widthOf(const std::string& text, Lettering lettering) const override {
        return painter_.width(text, faceOf(lettering));
    }
    void fill(Rect area, Colour colour) override {
        painter_.fill(boxOf(area), static_cast<Rgb>(colour));
    }
    void stroke(std::span<const Stroke> strokes, Colour colour) override {
        std::vector<XSegment> segments;
        for (const Stroke& each : strokes) {
            segments.push_back({static_cast<short>(each.fromX), static_cast<short>(each.fromY),
                                static_cast<short>(each.toX), static_cast<short>(each.toY)});
        }
        painter_.segments(std::move(segments), static_cast<Rgb>(colour));
    }
    void write(Rect area, const std::string& text, Lettering lettering, Colour colour) override {
        painter_.text(boxOf(area), area.x, text, faceOf(lettering), static_cast<Rgb>(colour));
    }

private:
    static Box boxOf(Rect area) { return {area.x, area.y, area.width, area.height}; }
    static Face faceOf(Lettering lettering) {
        if (lettering == Lettering::plain) return Face::ui;
        return lettering == Lettering::bold ? Face::bold : Face::mono;
    }

    Painter painter_;
};

}  // namespace pca
