// An X server's own fonts cannot be turned, so the names of columns stand in a staircase.
#include <cmath>

#include "analyzer/chart/grid.h"
#include "analyzer/draw/captions.h"
#include "analyzer/draw/picture.h"

namespace pca {
namespace {

constexpr std::size_t mostMeasured = 200;
constexpr int mostTiers = 5;

// Of a bin of time, where it begins.
std::string headOf(const Key& key) {
    if (key.viewpoint != Viewpoint::time) return key.label;
    return key.label.substr(0, key.label.find('-')) + key.label.substr(key.label.rfind(' '));
}

std::size_t shadeOf(double share, bool doubling) {
    constexpr auto shades = static_cast<double>(palette::scale.size());
    const double step = doubling ? shades + std::log2(share) : share * shades;
    return static_cast<std::size_t>(std::clamp(std::ceil(step) - 1, 0.0, shades - 1));
}

// Whether a few cells are so strong that even steps would give most of the others one shade.
bool needsDoubling(const Chart& chart) {
    const auto faintest = std::ranges::count_if(
        chart.rows, [](const Row& row) { return shadeOf(row.bar, false) == 0; });
    return chart.heading.coverage() == nullptr && 3 * faintest > 2 * std::ssize(chart.rows);
}

class GridPicture : public Picture {
public:
    explicit GridPicture(const Chart& chart) : Picture(chart), grid_(*chart.grid) {}

    void draw(Canvas& canvas) const override {
        std::vector<LegendEntry> entries{
            {{palette::scale.begin(), palette::scale.end()},
             (doubles_ ? "doubling, up to " : "from 0 to ") + grid_.strongest}};
        if (hasIdle_) entries.push_back({{palette::muted}, "idle"});
        drawLegend(canvas, legend_, entries, "");
        drawHeads(canvas);
        for (std::size_t line = down().first; line < down().end(); ++line) drawLine(canvas, line);
        const int height = static_cast<int>(down().end() - down().first) * body().step;
        for (std::size_t column = across().first; column < across().end(); ++column) {
            canvas.fill({xOf(column + 1) - 1, body().area.y, 1, height}, palette::paper);
        }
    }

    std::optional<Spot> spotAt(int x, int y) const override {
        const std::optional<std::size_t> line = lineAt(x, y);
        if (!line || x < heads_.x) return std::nullopt;
        const std::size_t column = across().first + (x - heads_.x) / columnWidth_;
        const std::size_t row = rowFrom(*line, column);
        if (row == rowFrom(*line, column + 1) || !across().shows(column)) return std::nullopt;
        return Spot{row};
    }

    Rect areaOf(Spot spot) const override {
        const Grid::Cell cell = grid_.cells.at(spot.row);
        if (!across().shows(cell.column)) return {};
        const Rect line = lineArea(cell.line);
        return {xOf(cell.column), line.y, columnWidth_ - 1, line.height - 1};
    }

    std::vector<Rect> kinOf(Spot spot) const override {
        const Grid::Cell cell = grid_.cells.at(spot.row);
        if (!across().shows(cell.column)) return {labelOf(cell.line)};
        return {labelOf(cell.line), headArea(cell.column)};
    }

    // Empty cells are passed over.
    Spot moved(Spot spot, Way way) const override {
        const std::vector<Grid::Cell>& cells = grid_.cells;
        const Grid::Cell from = cells.at(spot.row);
        if (way == Way::left || way == Way::right) {
            const std::size_t row = way == Way::left ? spot.row - 1 : spot.row + 1;
            return row < cells.size() && cells[row].line == from.line ? Spot{row} : spot;
        }
        const std::size_t beyond =
            way == Way::up ? rowFrom(from.line, 0) - 1 : rowFrom(from.line + 1, 0);
        if (beyond >= cells.size()) return spot;
        const std::size_t line = cells[beyond].line;
        return {std::min(rowFrom(line, from.column), rowFrom(line + 1, 0) - 1)};
    }

    void reveal(Spot spot) override {
        down().reveal(grid_.cells.at(spot.row).line);
        across().reveal(grid_.cells.at(spot.row).column);
    }

private:
    Body arrange(const Canvas& canvas, Rect area) override {
        const int line = lineHeight_ = canvas.lineHeight();
        const auto widest = [&](const auto& keys, const auto& textOf) {
            int width = line;
            for (std::size_t i = 0; i < std::min(keys.size(), mostMeasured); ++i) {
                width = std::max(width, canvas.widthOf(textOf(*keys[i]), Lettering::plain));
            }
            return width + line / 2;
        };
        const int labels = std::min(widest(grid_.lines, [](const Key& key) { return key.label; }),
                                    area.width * 3 / 10);
        const int head = std::min(widest(grid_.columns, headOf), 14 * line);
        const int columns = static_cast<int>(std::max<std::size_t>(grid_.columns.size(), 1));
        int room = area.width - labels;
        columnWidth_ = std::clamp(room / columns, 2 * line, std::max(6 * line, head));
        if (head > columnWidth_ && chart().request.viewpoints[1] != Viewpoint::time) {
            room -= std::min(head / 2, room / 4);  // for the last names
            columnWidth_ = std::clamp(room / columns, 2 * line, columnWidth_);
        }
        tiers_ = std::min({(head + columnWidth_ - 1) / columnWidth_, mostTiers, columns});
        hasNumbers_ = canvas.widthOf(grid_.strongest, Lettering::plain) + line / 2 <= columnWidth_;
        across().count = grid_.columns.size();
        across().inSight = std::max(1, room / columnWidth_);

        legend_ = area.takeTop(line * 7 / 4);
        heads_ = area.takeTop(tiers_ * line + line / 4);
        heads_.takeLeft(labels);
        const int share =
            area.height / static_cast<int>(std::max<std::size_t>(grid_.lines.size(), 1));
        return {area, grid_.lines.size(), std::clamp(share, line * 5 / 4, 2 * line)};
    }

    // The first row that is not before this cell.
    std::size_t rowFrom(std::size_t line, std::size_t column) const {
        const auto placeOf = [](const Grid::Cell& cell) {
            return std::pair<std::size_t, std::size_t>(cell.line, cell.column);
        };
        return std::ranges::lower_bound(grid_.cells, std::pair(line, column), {}, placeOf) -
               grid_.cells.begin();
    }

    int xOf(std::size_t column) const {
        return heads_.x + static_cast<int>(column - across().first) * columnWidth_;
    }

    Rect labelOf(std::size_t line) const {
        Rect area = lineArea(line);
        return {area.x, area.y, heads_.x - area.x - 1, area.height - 1};
    }

    Rect headArea(std::size_t column) const {
        const int x = xOf(column);
        const bool isLast = column + tiers_ >= across().end();
        return {x, heads_.y + static_cast<int>(column % tiers_) * lineHeight_,
                isLast && tiers_ > 1 ? heads_.right() - x : tiers_ * columnWidth_ - 1, lineHeight_};
    }

    void drawHeads(Canvas& canvas) const {
        for (std::size_t column = across().first; column < across().end(); ++column) {
            const Rect head = headArea(column);
            canvas.fill({head.x, head.y + 2, 1, heads_.bottom() - head.y - 2}, palette::muted);
        }
        for (std::size_t column = across().first; column < across().end(); ++column) {
            const Key& key = *grid_.columns[column];
            Rect head = headArea(column);
            head.takeLeft(lineHeight_ / 4);
            head.width = std::min(head.width, canvas.widthOf(headOf(key), Lettering::plain));
            canvas.fill(head, isSought(key) ? palette::match : palette::paper);
            writeName(canvas, head, {headOf(key), palette::faintText});
        }
    }

    void drawLine(Canvas& canvas, std::size_t line) const {
        const Rect label = labelOf(line);
        if (isSought(*grid_.lines[line])) canvas.fill(label, palette::match);
        writeName(canvas, label.inset(canvas.lineHeight() / 5, 0), {grid_.lines[line]->label});
        canvas.fill({heads_.x, label.y, xOf(across().end()) - heads_.x - 1, label.height},
                    palette::heading);
        const std::size_t end = rowFrom(line, across().end());
        for (std::size_t index = rowFrom(line, across().first); index < end; ++index) {
            const Row& row = chart().rows[index];
            const Rect area = areaOf({index});
            const std::size_t shade = shadeOf(row.bar, doubles_);
            canvas.fill(area, row.idle ? palette::muted : palette::scale.at(shade));
            const bool isDark = !row.idle && shade > palette::scale.size() / 2;
            if (hasNumbers_ && canvas.widthOf(row.cells[0], Lettering::plain) <= area.width) {
                writeText(canvas, area,
                          {row.cells[0], isDark ? palette::paper : palette::text, Lettering::plain,
                           Caption::Place::centre});
            }
            addTip(canvas, area, {index});
        }
    }

    const Grid& grid_;
    bool hasIdle_ = std::ranges::any_of(chart().rows, &Row::idle);
    bool doubles_ = needsDoubling(chart());
    Rect legend_;
    Rect heads_;
    int columnWidth_ = 1;
    bool hasNumbers_ = false;  // in its cells
    int tiers_ = 1;
    int lineHeight_ = 0;
};

}  // namespace

std::unique_ptr<Picture> gridPicture(const Chart& chart) {
    return std::make_unique<GridPicture>(chart);
}

}  // namespace pca
