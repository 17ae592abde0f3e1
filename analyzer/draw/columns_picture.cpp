// The X histogram. Names stand in tiers under the columns, and a scale is named now and then.
#include <cmath>

#include "analyzer/draw/captions.h"
#include "analyzer/draw/picture.h"

namespace pca {
namespace {

constexpr int mostTiers = 4;

// Any other key is a name, which each column needs.
bool isOnScale(const Key& key) {
    return !key.fields.empty() && !std::holds_alternative<std::string>(key.fields[0].value) &&
           infoOf(key.viewpoint).basis != Basis::place;
}

class ColumnsPicture : public Picture {
public:
    using Picture::Picture;

    void draw(Canvas& canvas) const override {
        const Row& tallest = chart().rows[chart().hottestRow.value_or(0)];
        drawLegend(canvas, legend_, {{{palette::bar}, "up to " + tallest.cells[0]}}, "");
        for (int quarter = 0; quarter <= 4; ++quarter) {
            canvas.fill({plot_.x, plot_.bottom() - plot_.height * quarter / 4, plot_.width, 1},
                        quarter == 0 ? palette::rule : palette::lightRule);
        }
        const bool showsAmounts = canvas.widthOf(tallest.cells[0], Lettering::plain) < width_;
        for (std::size_t row = across().first; row < across().end(); ++row)
            drawColumn(canvas, row, showsAmounts);
        for (std::size_t row = across().first; row < across().end(); ++row) drawName(canvas, row);
    }

    std::optional<Spot> spotAt(int x, int y) const override {
        const std::size_t row = across().first + (x - plot_.x) / width_;
        if (!body().area.holds(x, y) || !across().shows(row)) return std::nullopt;
        return Spot{row};
    }

    Rect areaOf(Spot spot) const override {
        if (!across().shows(spot.row)) return {};
        const double bar = chart().rows[spot.row].bar;
        const int height =
            std::max(bar > 0 ? 1 : 0, static_cast<int>(std::lround(bar * plot_.height)));
        const int gap = width_ < 4 ? 0 : std::max(1, width_ / 6);
        return {xOf(spot.row) + gap / 2, plot_.bottom() - height, width_ - gap, height + 1};
    }

    Spot moved(Spot spot, Way way) const override {
        const std::size_t row = spot.row + (way == Way::left || way == Way::up ? -1 : 1);
        return row < chart().rows.size() ? Spot{row} : spot;
    }

    void reveal(Spot spot) override { across().reveal(spot.row); }

private:
    Body arrange(const Canvas& canvas, Rect area) override {
        constexpr std::size_t mostMeasured = 200;
        const std::vector<Row>& rows = chart().rows;
        const int line = canvas.lineHeight();
        int name = line;
        for (std::size_t i = rows.size(); i > 0; i -= std::min(i, 1 + rows.size() / mostMeasured))
            name = std::max(name, canvas.widthOf(tickText(*rows[i - 1].keys[0]), Lettering::plain));
        name = std::min(name + line / 2, 14 * line);

        const bool isScale = !rows.empty() && isOnScale(*rows[rows.size() / 2].keys[0]);
        const int count = static_cast<int>(std::max<std::size_t>(rows.size(), 1));
        const int room = area.width - (isScale || name * count <= area.width ? 0 : name / 2);
        width_ = std::clamp(room / count, isScale ? 1 : 2 * line, std::max(8 * line, name));
        const int needed = (name + width_ - 1) / width_;
        tiers_ = isScale ? 1 : std::min(needed, mostTiers);
        stride_ = !isScale ? 1 : needed <= 2 ? needed : (needed + 4) / 5 * 5;
        across().count = rows.size();
        across().inSight = std::max(1, room / width_);

        legend_ = area.takeTop(line * 7 / 4);
        plot_ = area;
        plot_.takeTop(line);
        plot_.height = std::max(1, plot_.height - tiers_ * line - line / 2);
        return {area, 1, std::max(1, area.height)};
    }

    int xOf(std::size_t row) const {
        return plot_.x + static_cast<int>(row - across().first) * width_;
    }

    void drawColumn(Canvas& canvas, std::size_t index, bool showsAmount) const {
        const Row& row = chart().rows[index];
        const Rect area = areaOf({index});
        const int line = canvas.lineHeight();
        if (row.bar > 0)
            canvas.fill(area, matches(index) ? palette::match
                              : row.idle     ? palette::muted
                                             : palette::bar);
        if (showsAmount) {
            writeText(canvas, {xOf(index), area.y - line, width_, line},
                      {row.cells[0], palette::text, Lettering::plain, Caption::Place::centre});
        }
        addTip(canvas, {xOf(index), plot_.y, width_, plot_.height}, {index});
        if (index % stride_ == 0 && tiers_ * stride_ > 1) {
            canvas.fill(
                {xOf(index), plot_.bottom(), 1, nameArea(index, line).bottom() - plot_.bottom()},
                palette::muted);
        }
    }

    Rect nameArea(std::size_t row, int line) const {
        const int x = xOf(row);
        return {x, plot_.bottom() + line / 4 + static_cast<int>(row % tiers_) * line,
                std::min(tiers_ * stride_ * width_, plot_.right() - x), line};
    }

    void drawName(Canvas& canvas, std::size_t row) const {
        if (row % stride_ != 0) return;
        Caption name{tickText(*chart().rows[row].keys[0])};
        Rect area = nameArea(row, canvas.lineHeight());
        if (tiers_ * stride_ == 1) {
            name.place = Caption::Place::centre;
        } else {
            area.takeLeft(canvas.lineHeight() / 4);
            area.width = std::min(area.width, canvas.widthOf(name.text, Lettering::plain));
            canvas.fill(area, palette::paper);
        }
        writeName(canvas, area, name);
    }

    Rect legend_;
    Rect plot_;
    int width_ = 1;
    int tiers_ = 1;
    int stride_ = 1;  // every so many columns have a name
};

}  // namespace

std::unique_ptr<Picture> columnsPicture(const Chart& chart) {
    return std::make_unique<ColumnsPicture>(chart);
}

}  // namespace pca
