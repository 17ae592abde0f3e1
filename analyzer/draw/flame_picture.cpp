// Callees stand on their callers. The inverted tree hangs from the top, as is usual for it.
#include <fmt/core.h>

#include <cmath>
#include <utility>

#include "analyzer/chart/number_text.h"
#include "analyzer/draw/captions.h"
#include "analyzer/draw/flame_stacks.h"
#include "analyzer/draw/picture.h"
#include "common/catalog/row_named.h"

namespace pca {
namespace {

constexpr double narrowest = 2;  // pixels; callees that have fewer are drawn together

Colour colourOfChange(const Difference& change) {
    if (!change.isReal()) return palette::lightRule;
    const double size = std::abs(change.amount()) / std::max(change.before, change.after);
    return (change.amount() > 0 ? palette::more : palette::less).at((size > 0.15) + (size > 0.4));
}

// A routine has the same shade wherever it is.
Colour colourOfFrame(const Row& row) {
    if (!row.changes.empty()) return colourOfChange(row.changes[0].inclusive);
    const Key& key = *row.keys[0];
    if (infoOf(key.viewpoint).basis != Basis::place || key.label.starts_with('(')) {
        return palette::muted;
    }
    const std::size_t hash = std::hash<std::string>()(key.label);
    return row.inLibrary ? palette::libraryFrames.at(hash % palette::libraryFrames.size())
                         : palette::ownFrames.at(hash % palette::ownFrames.size());
}

class FlamePicture : public Picture {
public:
    explicit FlamePicture(const Chart& chart)
        : Picture(chart), stacks_(chart), hangs_(chart.request.callers) {}

    std::string_view nameOfLines() const override { return "level"; }

    void draw(Canvas& canvas) const override {
        drawLegend(canvas, legend_, legendEntries(), remark());
        for (const Frame& frame : frames_) {
            const Rect area = areaOf(frame);
            if (area.isEmpty()) continue;
            canvas.fill(area, colourOf(frame));
            if (frame.isLump()) continue;
            if (area.width > 2 * canvas.lineHeight()) {
                writeName(
                    canvas, area.inset(canvas.lineHeight() / 5, 0),
                    {nameOf(frame.row), isDimmed(frame) ? palette::faintText : palette::text});
            }
            addTip(canvas, area, {frame.row});
        }
    }

    std::optional<Spot> spotAt(int x, int y) const override {
        for (const Frame& frame : frames_) {
            if (!frame.isLump() && areaOf(frame).inset(-1, -1).holds(x, y)) return Spot{frame.row};
        }
        return std::nullopt;
    }

    Rect areaOf(Spot spot) const override {
        const Frame* frame = frameOf(spot.row);
        return frame != nullptr ? areaOf(*frame) : Rect();
    }

    std::vector<Rect> kinOf(Spot spot) const override {
        std::vector<Rect> areas;
        for (const Frame& frame : frames_) {
            if (spot.row == Spot::none || frame.row == Spot::none || frame.isLump()) continue;
            if (chart().rows[frame.row].keys[0] == chart().rows[spot.row].keys[0]) {
                areas.push_back(areaOf(frame));
            }
        }
        return areas;
    }

    Description describe(Spot spot) const override {
        if (spot.row != Spot::none) return Picture::describe(spot);
        return {"all", amountOf(stacks_.weightOf(Spot::none))};
    }

    Spot moved(Spot spot, Way way) const override {
        if (way == (hangs_ ? Way::up : Way::down)) {
            return spot.row == Spot::none ? spot : Spot{stacks_.parentOf(spot.row)};
        }
        const bool inward = way == Way::up || way == Way::down;
        const std::size_t level = stacks_.levelOf(spot.row) + (inward ? 1 : 0);
        Spot found = spot;
        for (const Frame& frame : frames_) {
            if (frame.isLump() || frame.level != level) continue;
            if (way == Way::left && frame.row < spot.row) found = {frame.row};
            if (way == Way::right && frame.row > spot.row) return {frame.row};
            if (inward && stacks_.isWithin(frame.row, spot.row)) return {frame.row};
        }
        return found;
    }

    // Zooms to the outermost caller within which it can be seen.
    void reveal(Spot spot) override {
        if (frameOf(spot.row) == nullptr && stacks_.weightOf(spot.row) > 0) {
            const double most = stacks_.weightOf(spot.row) * body().area.width / (4 * narrowest);
            std::size_t zoom = spot.row;
            while (zoom != Spot::none && stacks_.weightOf(stacks_.parentOf(zoom)) <= most) {
                zoom = stacks_.parentOf(zoom);
            }
            view({viewing().search, zoom});
            sought_ = stacks_.levelOf(spot.row);
            return;
        }
        if (stacks_.levelOf(spot.row) < levels_) down().reveal(lineOf(stacks_.levelOf(spot.row)));
    }

private:
    // One row, or a lump of the narrow callees from `row` up to `end`.
    struct Frame {
        std::size_t row = 0;
        std::size_t end = 0;
        std::size_t level = 0;
        int left = 0;
        int right = 0;

        bool isLump() const { return end > 0; }
    };

    std::size_t zoom() const { return viewing().zoom.value_or(Spot::none); }
    std::size_t lineOf(std::size_t level) const { return hangs_ ? level : levels_ - 1 - level; }

    Body arrange(const Canvas& canvas, Rect area) override {
        const int step = canvas.lineHeight() * 9 / 8 + 1;
        legend_ = area.takeTop(canvas.lineHeight() * 7 / 4);
        // Whatever changes, the levels at the base stay where they are, unless the zoom is new.
        std::size_t hidden = hangs_ ? down().first : levels_ - down().end();
        placeFrames(std::max(area.width, 0));
        const std::size_t inSight = std::max(1, area.height / step);
        const std::size_t level = stacks_.levelOf(zoom());
        if (std::exchange(lastZoom_, zoom()) != zoom()) hidden = level - std::min(level, 2UL);
        if (const auto sought = std::exchange(sought_, {}); sought >= hidden + inSight) {
            hidden = sought.value() + 1 - inSight;
        }
        down().first = hangs_ ? hidden : levels_ - std::min(levels_, hidden + inSight);
        const int height = step * static_cast<int>(std::min(levels_, inSight));
        const int slack = hangs_ ? 0 : area.takeTop(area.height - height).height;
        return {area, levels_, step, slack};
    }

    void placeFrames(int width) {
        frames_.clear();
        for (std::size_t row = zoom();; row = stacks_.parentOf(row)) {
            frames_.push_back({row, 0, stacks_.levelOf(row), 0, width});
            if (row == Spot::none) break;
        }
        const double whole = stacks_.weightOf(zoom());
        const double scale = whole > 0 ? width / whole : 0;
        const auto xOf = [&](double amount) {
            const double x = (amount - stacks_.startOf(zoom())) * scale;
            return static_cast<int>(std::lround(std::clamp<double>(x, 0, width)));
        };
        for (auto [row, end] = stacks_.descendantsOf(zoom()); row < end;) {
            const double start = stacks_.startOf(row);
            Frame frame{row, 0, stacks_.levelOf(row), xOf(start),
                        xOf(start + stacks_.weightOf(row))};
            if (stacks_.weightOf(row) * scale < narrowest)
                frame.end = stacks_.descendantsOf(row).second;
            row = frame.isLump() ? frame.end : row + 1;
            Frame& last = frames_.back();
            if (frame.isLump() && last.isLump() && last.level == frame.level) {
                last.end = frame.end;
                last.right = frame.right;
            } else {
                frames_.push_back(frame);
            }
        }
        std::erase_if(frames_, [](const Frame& frame) {
            return frame.isLump() && frame.right <= frame.left;
        });
        levels_ = std::ranges::max(frames_, {}, &Frame::level).level + 1;
    }

    const Frame* frameOf(std::size_t row) const {
        const auto found = std::ranges::find_if(
            frames_, [&](const Frame& frame) { return frame.row == row && !frame.isLump(); });
        return found == frames_.end() ? nullptr : &*found;
    }

    Rect areaOf(const Frame& frame) const {
        const Rect line = lineArea(lineOf(frame.level));
        return {line.x + frame.left, line.y, std::max(1, frame.right - frame.left - 1),
                line.height - 1};
    }

    bool hasMatch(const Frame& frame) const {
        if (frame.row == Spot::none) return false;
        for (std::size_t row = frame.row; row < std::max(frame.end, frame.row + 1); ++row) {
            if (matches(row)) return true;
        }
        return false;
    }

    bool isDimmed(const Frame& frame) const {
        return frame.level < stacks_.levelOf(zoom()) || (isSearching() && !hasMatch(frame));
    }

    Colour colourOf(const Frame& frame) const {
        if (isSearching() && hasMatch(frame)) return palette::match;
        if (frame.row == Spot::none || frame.isLump() || isDimmed(frame)) return palette::lightRule;
        return colourOfFrame(chart().rows[frame.row]);
    }

    std::string nameOf(std::size_t row) const {
        return row == Spot::none ? "all" : chart().rows[row].keys[0]->label;
    }

    std::string amountOf(double amount) const {
        const Total& total = chart().heading.totals[0];
        if (queryNamed(total.query).isImported()) {
            const bool isTime = total.unit == secondsUnit.name;
            return amountText(isTime ? fineSecondsUnit : Unit{total.unit, 1, !total.whole}, amount,
                              total.value);
        }
        const Metric& metric = rowNamed(queryNamed(total.query).metrics, total.metric, "metric");
        return amountText(metric.unit, amount, total.value);
    }

    // A stack counts once, however many of its frames match.
    std::string matchedText() const {
        double sum = 0;
        for (std::size_t row = 0; row < chart().rows.size(); ++row) {
            if (!matches(row)) continue;
            sum += stacks_.weightOf(row);
            row += chart().rows[row].descendants;
        }
        if (sum <= 0) return "no match";
        return fmt::format("found: {}, {}", amountOf(sum),
                           percentText(sum / stacks_.weightOf(Spot::none)));
    }

    std::vector<LegendEntry> legendEntries() const {
        using namespace palette;
        if (isSearching()) return {{{match}, matchedText()}};
        if (chart().heading.totals[0].change) {
            return {{{more.begin(), more.end()}, "more than before"},
                    {{less.begin(), less.end()}, "less"},
                    {{lightRule}, "the same, or within the error"}};
        }
        return {{{ownFrames[1]}, "own code"}, {{libraryFrames[0]}, "libraries"}};
    }

    std::string remark() const {
        return fmt::format("Full width: {}{}", amountOf(stacks_.weightOf(zoom())),
                           stacks_.leavesOutIdle() ? ", without idle threads" : "");
    }

    FlameStacks stacks_;
    bool hangs_;
    Rect legend_;
    std::vector<Frame> frames_;  // the zoomed one and its callers, and then depth first
    std::size_t levels_ = 0;
    std::size_t lastZoom_ = Spot::none;
    std::optional<std::size_t> sought_;  // a level to bring into sight at the next layout
};

}  // namespace

std::unique_ptr<Picture> flamePicture(const Chart& chart) {
    return std::make_unique<FlamePicture>(chart);
}

}  // namespace pca
