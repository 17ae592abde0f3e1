#include "common/motif/painter.h"

#include <X11/Xft/Xft.h>
#include <Xm/Label.h>

#include <algorithm>
#include <array>

#include "common/motif/widgets.h"

namespace pca {
namespace {

// In the order of Ink and of Face.
constexpr std::array inkResources{"textInk",     "faintTextInk", "paperInk",     "stripeInk",
                                  "headingInk",  "ruleInk",      "selectionInk", "barInk",
                                  "lightBarInk", "hotInk",       "uncoveredInk", "partlyCoveredInk",
                                  "acceptedInk"};
constexpr std::array faceSamples{"uiSample", "boldSample", "monoSample"};

// X has 16-bit coordinates, and no line needs more to fill a screen.
constexpr std::size_t mostBytes = 2000;

// One of the two is set.
struct Typeface {
    XftFont* xft = nullptr;
    XFontStruct* core = nullptr;

    int ascent() const { return xft ? xft->ascent : core->ascent; }
    int height() const { return ascent() + (xft ? xft->descent : core->descent); }
};

// The font that the resources give to a label of this name.
Typeface loadTypeface(Widget parent, const char* name) {
    Widget sample = XtVaCreateWidget(name, xmLabelWidgetClass, parent, nullptr);
    auto* const table = resource<XmRenderTable>(sample, XmNrenderTable);
    XmFontContext context = nullptr;
    XmFontListInitFontContext(&context, table);
    XmFontType type{};
    XtPointer font = XmFontListEntryGetFont(XmFontListNextEntry(context), &type);
    XmFontListFreeFontContext(context);
    if (type == XmFONT_IS_XFT) return {.xft = static_cast<XftFont*>(font)};
    if (type == XmFONT_IS_FONT && font) return {.core = static_cast<XFontStruct*>(font)};
    return {.core = XLoadQueryFont(XtDisplay(parent), "fixed")};
}

XftColor loadInk(Widget widget, const char* name) {
    XColor colour{};
    XtResource wanted{const_cast<String>(name),
                      const_cast<String>("Ink"),
                      const_cast<String>(XtRPixel),
                      sizeof(Pixel),
                      0,
                      const_cast<String>(XtRString),
                      const_cast<String>(XtDefaultForeground)};
    XtGetApplicationResources(widget, &colour.pixel, &wanted, 1, nullptr, 0);
    XQueryColor(XtDisplay(widget), resource<Colormap>(widget, XmNcolormap), &colour);
    return {colour.pixel, {colour.red, colour.green, colour.blue, 0xffff}};
}

const FcChar8* bytes(const std::string& text) {
    return reinterpret_cast<const FcChar8*>(text.data());
}

int length(const std::string& text) {
    return static_cast<int>(std::min(text.size(), mostBytes));
}

std::vector<XChar2b> twoByteCharacters(const std::string& text) {
    std::vector<XChar2b> characters;
    for (int at = 0, size = 1; at < length(text) && size > 0; at += size) {
        FcChar32 code = '?';
        size = FcUtf8ToUcs4(bytes(text) + at, &code, length(text) - at);
        if (code > 0xffff) code = '?';
        characters.push_back({static_cast<FcChar8>(code >> 8), static_cast<FcChar8>(code)});
    }
    return characters;
}

}  // namespace

struct Painter::State {
    std::vector<Typeface> faces;
    std::vector<XftColor> inks;
    Display* display = nullptr;
    GC context = nullptr;
    Pixmap picture = None;
    XftDraw* xftPicture = nullptr;
    Box bounds;

    const Typeface& face(Face which) const { return faces[static_cast<int>(which)]; }
    const XftColor& ink(Ink which) const { return inks[static_cast<int>(which)]; }

    GC pen(Ink which) const {
        XSetForeground(display, context, ink(which).pixel);
        return context;
    }

    void freePicture() const {
        if (xftPicture) XftDrawDestroy(xftPicture);
        if (picture != None) XFreePixmap(display, picture);
    }
};

Painter::Painter(Widget widget) : widget_(widget), state_(std::make_unique<State>()) {
    state_->display = XtDisplay(widget);
    for (const char* name : faceSamples) state_->faces.push_back(loadTypeface(widget, name));
    for (const char* name : inkResources) state_->inks.push_back(loadInk(widget, name));
    XGCValues values{};
    state_->context = XCreateGC(state_->display, RootWindowOfScreen(XtScreen(widget)),
                                GCGraphicsExposures, &values);
}

Painter::~Painter() {
    state_->freePicture();
    XFreeGC(state_->display, state_->context);
}

int Painter::lineHeight() const {
    return std::max(state_->face(Face::ui).height(), state_->face(Face::mono).height());
}

int Painter::width(const std::string& text, Face face) const {
    const Typeface& font = state_->face(face);
    if (font.core) {
        const auto characters = twoByteCharacters(text);
        return XTextWidth16(font.core, characters.data(), static_cast<int>(characters.size()));
    }
    XGlyphInfo extents{};
    XftTextExtentsUtf8(state_->display, font.xft, bytes(text), length(text), &extents);
    return static_cast<unsigned short>(extents.xOff);
}

std::string Painter::shortened(const std::string& text, Face face, int room) const {
    if (width(text, face) <= room) return text;
    const auto cut = [&](std::size_t size) {
        while (size > 0 && (text[size] & 0xc0) == 0x80) --size;
        return text.substr(0, size) + "…";
    };
    std::size_t fits = 0;
    for (std::size_t tooLong = length(text); tooLong - fits > 1;) {
        const std::size_t middle = (fits + tooLong) / 2;
        (width(cut(middle), face) <= room ? fits : tooLong) = middle;
    }
    return cut(fits);
}

Box Painter::begin() {
    State& state = *state_;
    const Box bounds{0, 0, resource<Dimension>(widget_, XmNwidth),
                     resource<Dimension>(widget_, XmNheight)};
    if (bounds.width != state.bounds.width || bounds.height != state.bounds.height) {
        state.freePicture();
        state.bounds = bounds;
        Screen* screen = XtScreen(widget_);
        state.picture = XCreatePixmap(state.display, XtWindow(widget_), bounds.width, bounds.height,
                                      DefaultDepthOfScreen(screen));
        state.xftPicture =
            XftDrawCreate(state.display, state.picture, DefaultVisualOfScreen(screen),
                          DefaultColormapOfScreen(screen));
    }
    fill(bounds, Ink::paper);
    return bounds;
}

void Painter::fill(Box box, Ink ink) {
    if (box.width <= 0 || box.height <= 0) return;
    XFillRectangle(state_->display, state_->picture, state_->pen(ink), box.x, box.y, box.width,
                   box.height);
}

void Painter::outline(Box box, Ink ink) {
    XDrawRectangle(state_->display, state_->picture, state_->pen(ink), box.x, box.y, box.width - 1,
                   box.height - 1);
}

void Painter::polygon(std::vector<XPoint> corners, Ink ink) {
    XFillPolygon(state_->display, state_->picture, state_->pen(ink), corners.data(),
                 static_cast<int>(corners.size()), Convex, CoordModeOrigin);
}

void Painter::text(Box clip, int x, const std::string& text, Face face, Ink ink) {
    if (clip.width <= 0 || x >= clip.right() || text.empty()) return;
    State& state = *state_;
    const Typeface& font = state.face(face);
    const int baseline = clip.y + (clip.height - font.height()) / 2 + font.ascent();
    XRectangle area{static_cast<short>(clip.x), static_cast<short>(clip.y),
                    static_cast<unsigned short>(clip.width),
                    static_cast<unsigned short>(clip.height)};
    if (font.xft) {
        XftDrawSetClipRectangles(state.xftPicture, 0, 0, &area, 1);
        XftDrawStringUtf8(state.xftPicture, &state.ink(ink), font.xft, x, baseline, bytes(text),
                          length(text));
        return;
    }
    const auto characters = twoByteCharacters(text);
    XSetFont(state.display, state.context, font.core->fid);
    XSetClipRectangles(state.display, state.context, 0, 0, &area, 1, Unsorted);
    XDrawString16(state.display, state.picture, state.pen(ink), x, baseline, characters.data(),
                  static_cast<int>(characters.size()));
    XSetClipMask(state.display, state.context, None);
}

void Painter::finish() {
    XCopyArea(state_->display, state_->picture, XtWindow(widget_), state_->context, 0, 0,
              state_->bounds.width, state_->bounds.height, 0, 0);
}

}  // namespace pca
