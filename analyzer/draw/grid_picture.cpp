// An X server's own fonts cannot be turned, so the names of columns stand in a staircase.
#include <bit>
#include <cmath>
#include <map>

#include "analyzer/chart/grid.h"
#include "analyzer/draw/captions.h"
#include "analyzer/draw/picture.h"

namespace pca {
namespace {

constexpr std::size_t mostMeasured = 200;
constexpr int mostTiers = 5;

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

// Where the amounts stand for names: those that have a colour of their own, the commonest first.
std::vector<std::string> commonNames(const Chart& chart) {
    if (chart.heading.totals[0].names.empty()) return {};
    std::map<std::string, std::size_t> counts;
    for (const Row& row : chart.rows) ++counts[row.cells[0]];
    std::vector<std::string> names;
    for (const auto& entry : counts) names.push_back(entry.first);
    std::ranges::stable_sort(names, std::greater(),
                             [&](const std::string& name) { return counts[name]; });
    if (names.size() > palette::kinds.size()) {
        names.resize(palette::kinds.size());
        names.back() = "others";
    }
    return names;
}

// Every how many cells of this size get a label of that size.
std::size_t labelStride(int cell, int label) {
    return std::bit_ceil(static_cast<std::size_t>((label + cell - 1) / cell));
}

class GridPicture : public Picture {
public:
    explicit GridPicture(const Chart& chart) : Picture(chart), grid_(*chart.grid) {}

    void draw(Canvas& canvas) const override {
        std::vector<LegendEntry> entries{
            {{palette::scale.begin(), palette::scale.end()},
             (doubles_ ? "doubling, up to " : "from 0 to ") + grid_.strongest}};
        if (!names_.empty()) entries.clear();
        for (const std::string& name : names_)
            entries.push_back({{palette::kinds.at(entries.size())}, name});
        if (hasIdle_) entries.push_back({{palette::muted}, "idle"});
        const std::vector<Viewpoint>& axes = chart().request.viewpoints;
        drawLegend(canvas, legend_, entries,
                   std::string(infoOf(axes[0]).title) + " down, " +
                       std::string(infoOf(axes[1]).title) + " across");
        drawHeads(canvas);
        for (std::size_t line = down().first; line < down().end(); ++line) drawLine(canvas, line);
        const int height = static_cast<int>(down().end() - down().first) * body().step;
        for (std::size_t column = across().first;
             column < across().end() && gapIn(columnWidth_) > 0; ++column) {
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
        return {xOf(cell.column), line.y, columnWidth_ - gapIn(columnWidth_),
                line.height - gapIn(line.height)};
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
        const int head = std::min(widest(grid_.columns, tickText), 14 * line);
        const int columns = static_cast<int>(std::max<std::size_t>(grid_.columns.size(), 1));
        int room = area.width - labels;
        columnWidth_ = std::clamp(room / columns, 2 * line, std::max(6 * line, head));
        if (head > columnWidth_ && chart().request.viewpoints[1] != Viewpoint::time) {
            room -= std::min(head / 2, room / 4);  // for the last names
            columnWidth_ = std::clamp(room / columns, 2 * line, columnWidth_);
        }
        tiers_ = std::min({(head + columnWidth_ - 1) / columnWidth_, mostTiers, columns});
        hasNumbers_ = canvas.widthOf(grid_.strongest, Lettering::plain) + line / 2 <= columnWidth_;
        headStride_ = 1;
        if (isOfRanks(chart().request.viewpoints[1]) && room / columns < 2 * line) {
            columnWidth_ = std::max(room / columns, 1);
            headStride_ = labelStride(columnWidth_, 5 * line / 2);
            tiers_ = 1;
        }
        across().count = grid_.columns.size();
        across().inSight = std::max(1, room / columnWidth_);

        legend_ = area.takeTop(line * 7 / 4);
        heads_ = area.takeTop(tiers_ * line + line / 4);
        heads_.takeLeft(labels);
        const int share =
            area.height / static_cast<int>(std::max<std::size_t>(grid_.lines.size(), 1));
        return {area, grid_.lines.size(),
                std::clamp(share, isOfRanks(chart().request.viewpoints[0]) ? 1 : line * 5 / 4,
                           2 * line)};
    }

    // The first row that is not before this cell.
    std::size_t rowFrom(std::size_t line, std::size_t column) const {
        const auto placeOf = [](const Grid::Cell& cell) {
            return std::pair<std::size_t, std::size_t>(cell.line, cell.column);
        };
        return std::ranges::lower_bound(grid_.cells, std::pair(line, column), {}, placeOf) -
               grid_.cells.begin();
    }

    static int gapIn(int size) { return size > 5 ? 1 : 0; }

    int xOf(std::size_t column) const {
        return heads_.x + static_cast<int>(column - across().first) * columnWidth_;
    }

    Rect labelOf(std::size_t line) const {
        Rect area = lineArea(line);
        return {area.x, area.y, heads_.x - area.x - 1, area.height - gapIn(area.height)};
    }

    Rect headArea(std::size_t column) const {
        const int x = xOf(column);
        const bool isLast = column + tiers_ >= across().end();
        return {x, heads_.y + static_cast<int>(column % tiers_) * lineHeight_,
                isLast && tiers_ > 1 ? heads_.right() - x
                                     : tiers_ * static_cast<int>(headStride_) * columnWidth_ - 1,
                lineHeight_};
    }

    void drawHeads(Canvas& canvas) const {
        for (std::size_t column = across().first; column < across().end(); ++column) {
            if (column % headStride_ != 0) continue;
            const Rect head = headArea(column);
            canvas.fill({head.x, head.y + 2, 1, heads_.bottom() - head.y - 2}, palette::muted);
        }
        for (std::size_t column = across().first; column < across().end(); ++column) {
            if (column % headStride_ != 0) continue;
            const Key& key = *grid_.columns[column];
            Rect head = headArea(column);
            head.takeLeft(lineHeight_ / 4);
            head.width = std::min(head.width, canvas.widthOf(tickText(key), Lettering::plain));
            canvas.fill(head, isSought(key) ? palette::match : palette::paper);
            writeName(canvas, head, {tickText(key), palette::faintText});
        }
    }

    void drawLine(Canvas& canvas, std::size_t line) const {
        const Rect label = labelOf(line);
        if (isSought(*grid_.lines[line])) canvas.fill(label, palette::match);
        if (line % labelStride(body().step, lineHeight_) == 0) {
            const Rect text{label.x, label.y, label.width, std::max(label.height, lineHeight_)};
            writeName(canvas, text.inset(lineHeight_ / 5, 0), {grid_.lines[line]->label});
        }
        canvas.fill({heads_.x, label.y, xOf(across().end()) - heads_.x - 1, label.height},
                    palette::heading);
        const std::size_t end = rowFrom(line, across().end());
        for (std::size_t index = rowFrom(line, across().first); index < end; ++index) {
            const Row& row = chart().rows[index];
            const Rect area = areaOf({index});
            if (!names_.empty()) {
                canvas.fill(area, palette::kinds.at(
                                      std::find(names_.begin(), names_.end() - 1, row.cells[0]) -
                                      names_.begin()));
                addTip(canvas, area, {index});
                continue;
            }
            const std::size_t shade = shadeOf(row.bar, doubles_);
            canvas.fill(area, row.idle ? palette::muted : palette::scale.at(shade));
            if (area.height < lineHeight_) continue;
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
    std::vector<std::string> names_ = commonNames(chart());
    Rect legend_;
    Rect heads_;
    int columnWidth_ = 1;
    bool hasNumbers_ = false;  // in its cells
    int tiers_ = 1;
    std::size_t headStride_ = 1;
    int lineHeight_ = 0;
};

}  // namespace

std::unique_ptr<Picture> gridPicture(const Chart& chart) {
    return std::make_unique<GridPicture>(chart);
}

}  // namespace pca
