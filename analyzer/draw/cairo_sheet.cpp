// All of pca-cairo.so. It uses nothing of the program that loads it.
#include <cairo-pdf.h>
#include <pango/pangocairo.h>

#include <array>

#include "analyzer/draw/sheets.h"
#include "common/base/release_with.h"

namespace pca {
namespace {

constexpr int pngScale = 2;        // sharp on a dense screen, and in print
constexpr double pdfScale = 0.75;  // points to a pixel

cairo_status_t append(void* bytes, const unsigned char* data, unsigned size) {
    static_cast<std::string*>(bytes)->append(reinterpret_cast<const char*>(data), size);
    return CAIRO_STATUS_SUCCESS;
}

class CairoSheet : public Sheet {
public:
    CairoSheet(bool isPdf, const char* title) : isPdf_(isPdf), title_(title) {
        const Owned<PangoContext, g_object_unref> context(
            pango_font_map_create_context(pango_cairo_font_map_get_default()));
        // Widths must not depend on the scale.
        const Owned<cairo_font_options_t, cairo_font_options_destroy> options(
            cairo_font_options_create());
        cairo_font_options_set_hint_metrics(options.get(), CAIRO_HINT_METRICS_OFF);
        cairo_font_options_set_hint_style(options.get(), CAIRO_HINT_STYLE_NONE);
        cairo_font_options_set_antialias(options.get(), CAIRO_ANTIALIAS_GRAY);
        pango_cairo_context_set_font_options(context.get(), options.get());
        pango_context_set_round_glyph_positions(context.get(), FALSE);

        constexpr std::array names{"DejaVu Sans,Sans", "DejaVu Sans,Sans Bold",
                                   "DejaVu Sans Mono,Monospace"};
        for (std::size_t i = 0; i < names.size(); ++i) {
            const Owned<PangoFontDescription, pango_font_description_free> font(
                pango_font_description_from_string(names.at(i)));
            pango_font_description_set_absolute_size(font.get(), fontSize * PANGO_SCALE);
            layouts_.at(i).reset(pango_layout_new(context.get()));
            pango_layout_set_font_description(layouts_.at(i).get(), font.get());
            pango_layout_set_single_paragraph_mode(layouts_.at(i).get(), TRUE);
            pango_layout_set_auto_dir(layouts_.at(i).get(), FALSE);
        }
    }

    int widthOf(const std::string& text, Lettering lettering) const override {
        int width = 0;
        pango_layout_get_pixel_size(layoutOf(text, lettering), &width, nullptr);
        return width;
    }

    void startPage(int width, int height) override {
        if (pen_) {
            cairo_show_page(pen_.get());
            cairo_pdf_surface_set_size(surface_.get(), width * pdfScale, height * pdfScale);
            return;
        }
        if (isPdf_) {
            surface_.reset(cairo_pdf_surface_create_for_stream(append, &bytes_, width * pdfScale,
                                                               height * pdfScale));
            cairo_pdf_surface_set_metadata(surface_.get(), CAIRO_PDF_METADATA_TITLE,
                                           title_.c_str());
        } else {
            surface_.reset(cairo_image_surface_create(CAIRO_FORMAT_RGB24, width * pngScale,
                                                      height * pngScale));
        }
        pen_.reset(cairo_create(surface_.get()));
        const double scale = isPdf_ ? pdfScale : pngScale;
        cairo_scale(pen_.get(), scale, scale);
    }

    void fill(Rect area, Colour colour) override {
        if (area.isEmpty()) return;
        use(colour);
        cairo_rectangle(pen_.get(), area.x, area.y, area.width, area.height);
        cairo_fill(pen_.get());
    }

    // Singly, since cairo would seek the crossings within a path.
    void stroke(std::span<const Stroke> strokes, Colour colour) override {
        use(colour);
        cairo_set_line_width(pen_.get(), 1);
        for (const Stroke& each : strokes) {
            cairo_move_to(pen_.get(), each.fromX + 0.5, each.fromY + 0.5);
            cairo_line_to(pen_.get(), each.toX + 0.5, each.toY + 0.5);
            cairo_stroke(pen_.get());
        }
    }

    void write(Rect area, const std::string& text, Lettering lettering, Colour colour) override {
        use(colour);
        cairo_move_to(pen_.get(), area.x, baselineIn(area));
        pango_cairo_show_layout_line(pen_.get(),
                                     pango_layout_get_line_readonly(layoutOf(text, lettering), 0));
        cairo_new_path(pen_.get());
    }

    std::string finish() override {
        if (cairo_status(pen_.get()) != CAIRO_STATUS_SUCCESS) return "";
        if (isPdf_) cairo_surface_finish(surface_.get());
        const cairo_status_t status =
            isPdf_ ? cairo_surface_status(surface_.get())
                   : cairo_surface_write_to_png_stream(surface_.get(), append, &bytes_);
        return status == CAIRO_STATUS_SUCCESS ? bytes_ : "";
    }

private:
    PangoLayout* layoutOf(const std::string& text, Lettering lettering) const {
        PangoLayout* layout = layouts_.at(static_cast<std::size_t>(lettering)).get();
        if (text != pango_layout_get_text(layout)) pango_layout_set_text(layout, text.c_str(), -1);
        return layout;
    }

    void use(Colour colour) {
        const auto part = [&](unsigned shift) {
            return (static_cast<unsigned>(colour) >> shift & 0xffU) / 255.0;
        };
        cairo_set_source_rgb(pen_.get(), part(16), part(8), part(0));
    }

    bool isPdf_;
    std::string title_;
    std::string bytes_;
    std::array<Owned<PangoLayout, g_object_unref>, 3> layouts_;  // by Lettering
    Owned<cairo_surface_t, cairo_surface_destroy> surface_;
    Owned<cairo_t, cairo_destroy> pen_;
};

}  // namespace

Sheet* pcaCairoSheet(bool isPdf, const char* title) {
    return new CairoSheet(isPdf, title);
}

}  // namespace pca
