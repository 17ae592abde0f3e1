// A lane for each row, under a ruler and the events. A bin's height is its amount.
#include <fmt/core.h>

#include <cmath>

#include "analyzer/chart/number_text.h"
#include "analyzer/chart/timeline.h"
#include "analyzer/draw/captions.h"
#include "analyzer/draw/message_strokes.h"
#include "analyzer/draw/picture.h"
#include "analyzer/query/time_axis.h"
#include "common/base/counted.h"

namespace pca {
namespace {

constexpr std::size_t mostLayers = palette::kinds.size();
constexpr std::size_t mostEventLines = 40;  // more would hide the lanes

// "1.25 s", with the decimals that multiples of `step` need.
std::string instantText(Microseconds time, Microseconds step, Microseconds latest) {
    const int digits = latest >= 1'000'000 ? 6 : 3;
    const int decimals = std::max(0, digits - static_cast<int>(std::log10(step)));
    return fmt::format("{:.{}f} {}", static_cast<double>(time) / std::pow(10, digits), decimals,
                       digits == 6 ? "s" : "ms");
}

class TimelinePicture : public Picture {
public:
    explicit TimelinePicture(const Chart& chart) : Picture(chart), timeline_(*chart.timeline) {}

    std::string_view nameOfLines() const override { return "lane"; }

    void draw(Canvas& canvas) const override {
        std::vector<LegendEntry> entries;
        for (std::size_t i = 0; i < std::min(timeline_.layers.size(), mostLayers); ++i) {
            const bool isRest = i + 1 == mostLayers && timeline_.layers.size() > mostLayers;
            entries.push_back({{colourOf(i)}, isRest ? "others" : timeline_.layers[i]->label});
        }
        drawLegend(canvas, legend_, entries, scaleText());
        for (std::size_t lane = down().first; lane < down().end(); ++lane) drawLabel(canvas, lane);
        drawRuler(canvas);
        for (std::size_t lane = down().first; lane < down().end(); ++lane) drawLane(canvas, lane);
        drawMessages(canvas, timeline_, messageShare(),
                     {ruler_.x, body().area.y, ruler_.width, lanesBottom() - body().area.y},
                     down().first, body().step);
        drawEvents(canvas);
    }

    std::optional<Spot> spotAt(int x, int y) const override {
        if (ruler_.holds(x, y) || events_.holds(x, y)) return Spot{Spot::none, binAt(x)};
        const std::optional<std::size_t> lane = lineAt(x, y);
        if (!lane) return std::nullopt;
        return Spot{*lane, x < ruler_.x ? Spot::none : binAt(x)};
    }

    Rect areaOf(Spot spot) const override {
        if (spot.bin == Spot::none) return lineArea(spot.row);
        const Rect bin = areaOfBins(spot.bin, spot.bin).inset(-1, 0);
        if (spot.row == Spot::none) return bin;
        const Rect lane = lineArea(spot.row);
        return {bin.x, lane.y, bin.width, lane.height};
    }

    std::vector<Rect> kinOf(Spot spot) const override { return {lineArea(spot.row)}; }

    Description describe(Spot spot) const override {
        if (spot.bin == Spot::none) return Picture::describe(spot);
        Description description{timeline_.bins[spot.bin]->label + eventText(spot.bin), ""};
        if (spot.row == Spot::none) return description;
        description.name = chart().rows[spot.row].keys[0]->label + ", " + description.name;
        const auto slots =
            std::ranges::equal_range(timeline_.lanes[spot.row], spot.bin, {}, &Timeline::Slot::bin);
        constexpr std::ptrdiff_t mostNamed = 3;
        double others = 0;
        for (const Timeline::Slot& slot : slots) {
            if (&slot - &slots.front() >= mostNamed) {
                others += slot.amount;
                continue;
            }
            if (!description.figures.empty()) description.figures += "   ";
            if (!timeline_.layers.empty())
                description.figures += timeline_.layers[slot.layer]->label + " ";
            description.figures += amountOf(slot.amount);
        }
        if (others > 0) description.figures += "   others " + amountOf(others);
        if (slots.empty()) description.figures = "nothing";
        return description;
    }

    // Left of the first bin is the lane as a whole.
    Spot moved(Spot spot, Way way) const override {
        if (spot.row == Spot::none) spot.row = 0;
        if (way == Way::up && spot.row > 0) --spot.row;
        if (way == Way::down && spot.row + 1 < timeline_.lanes.size()) ++spot.row;
        if (way == Way::left && spot.bin != Spot::none) --spot.bin;
        if (way == Way::right && spot.bin + 1 < timeline_.bins.size()) ++spot.bin;
        return spot;
    }

    void reveal(Spot spot) override {
        if (spot.row != Spot::none) down().reveal(spot.row);
    }

    std::size_t binAt(int x) const override {
        const std::size_t across = std::max(0, x - ruler_.x);
        const std::size_t bins = std::max<std::size_t>(timeline_.bins.size(), 1);
        return std::min(bins - 1, ((across + 1) * bins - 1) / std::max(1, ruler_.width));
    }

    Rect areaOfBins(std::size_t first, std::size_t last) const override {
        const int left = xOfBin(first);
        return {left, ruler_.y, std::max(1, xOfBin(last + 1) - left), lanesBottom() - ruler_.y};
    }

private:
    Body arrange(const Canvas& canvas, Rect area) override {
        constexpr std::size_t mostMeasured = 1000;
        const int line = canvas.lineHeight();
        const std::vector<Row>& rows = chart().rows;
        int names = 3 * line;
        amountWidth_ = 0;
        for (std::size_t i = 0; i < std::min(rows.size(), mostMeasured); ++i) {
            names = std::max(names, canvas.widthOf(rows[i].keys[0]->label, Lettering::plain));
            amountWidth_ =
                std::max(amountWidth_, canvas.widthOf(rows[i].cells[0], Lettering::plain));
        }
        const int labels = std::min(names + amountWidth_ + 3 * line / 2, area.width / 3);
        legend_ = area.takeTop(line * 7 / 4);
        events_ = area.takeTop(timeline_.markers.empty() ? 0 : line * 5 / 4);
        ruler_ = area.takeTop(line * 5 / 4);
        events_.takeLeft(labels);
        ruler_.takeLeft(labels);
        const int share = area.height / static_cast<int>(std::max<std::size_t>(rows.size(), 1));
        return {area, rows.size(), std::clamp(share, line * 5 / 4, 3 * line)};
    }

    Microseconds length() const {
        return timeline_.binWidth * std::max<std::size_t>(timeline_.bins.size(), 1);
    }
    int xOf(Microseconds time) const {
        const auto part = static_cast<long double>(time - timeline_.origin) * ruler_.width;
        return ruler_.x + static_cast<int>(part / length());
    }
    int xOfBin(std::size_t bin) const { return xOf(timeline_.origin + bin * timeline_.binWidth); }
    int lanesBottom() const {
        return body().area.y + static_cast<int>(down().end() - down().first) * body().step;
    }

    std::string amountOf(double amount) const {
        // A bin can be far shorter than a sample.
        const bool isFine = timeline_.unit.name == secondsUnit.name && timeline_.binWidth < 1000;
        return amountText(isFine ? fineSecondsUnit : timeline_.unit, amount, timeline_.fullAmount);
    }

    double messageShare() const {
        return viewing().messageShare.value_or(timeline_.usualMessageShare());
    }

    std::string scaleText() const {
        if (timeline_.messageCount > 0) return describeMessages(timeline_, messageShare());
        const Microseconds width = timeline_.binWidth;
        std::string text = "Bins of " + instantText(width, width, width);
        if (timeline_.isOfThreadTime) return text;
        if (!isLogarithmic()) return text + "; full at " + amountOf(timeline_.fullAmount);
        return fmt::format("{}; log scale to {} {}", text, amountOf(timeline_.fullAmount),
                           timeline_.unit.name);
    }

    // Counts come in bursts, beside which a few would vanish.
    bool isLogarithmic() const { return timeline_.unit.name != secondsUnit.name; }

    double heightShareOf(double amount) const {
        return isLogarithmic() ? std::log1p(amount) / std::log1p(timeline_.fullAmount)
                               : amount / timeline_.fullAmount;
    }

    Colour colourOf(std::size_t layer) const {
        // Time outside MPI is the pale ground on which the calls stand out.
        if (!timeline_.layers.empty() && timeline_.layers[0]->label == "Application" &&
            layer + 1 < mostLayers)
            return layer == 0 ? palette::selection : palette::functions.at(layer - 1);
        const bool isBlocked = !timeline_.layers.empty() &&
                               timeline_.layers[layer]->viewpoint == Viewpoint::state && layer == 2;
        if (timeline_.hasBackdrop && layer > 0)
            return isBlocked ? palette::backdrop : palette::uncovered;
        return isBlocked ? palette::muted : palette::kinds.at(layer);
    }

    std::string eventText(std::size_t bin) const {
        const Microseconds end = timeline_.origin + (bin + 1) * timeline_.binWidth;
        const auto next =
            std::ranges::lower_bound(timeline_.markers, end, {}, &Timeline::Marker::time);
        if (next == timeline_.markers.begin()) return "";
        const Timeline::Marker& marker = *std::prev(next);
        if (marker.time + timeline_.binWidth < end) {
            return marker.count > 1 ? "" : ", after " + marker.name;
        }
        return marker.count == 1
                   ? ", event " + marker.name
                   : fmt::format(", {} from {} on", counted(marker.count, "event"), marker.name);
    }

    void drawLabel(Canvas& canvas, std::size_t lane) const {
        const Row& row = chart().rows[lane];
        Rect area = lineArea(lane);
        if (lane % 2 == 0) canvas.fill(area, palette::stripe);
        area.width = ruler_.x - area.x;
        if (matches(lane)) canvas.fill(area, palette::match);
        addTip(canvas, area, {lane});
        area = area.inset(canvas.lineHeight() / 3, 0);
        writeName(canvas, area.takeLeft(area.width - amountWidth_ - canvas.lineHeight() / 2),
                  {row.keys[0]->label, row.idle ? palette::faintText : palette::text});
        writeText(canvas, area,
                  {row.cells[0], palette::faintText, Lettering::plain, Caption::Place::right});
    }

    void drawRuler(Canvas& canvas) const {
        const Microseconds end = timeline_.origin + length();
        const int room =
            canvas.widthOf(instantText(end, timeline_.binWidth, end), Lettering::plain) +
            canvas.lineHeight();
        const Microseconds step = roundWidthFor(length(), std::max(1, ruler_.width / room));
        for (Microseconds time = (timeline_.origin + step - 1) / step * step; time < end;
             time += step) {
            const int x = xOf(time);
            canvas.fill({x, ruler_.y, 1, ruler_.height}, palette::rule);
            canvas.fill({x, ruler_.bottom(), 1, lanesBottom() - ruler_.bottom()},
                        palette::lightRule);
            const std::string text = instantText(time, step, end);
            const int left = x + canvas.lineHeight() / 4;
            if (left + canvas.widthOf(text, Lettering::plain) > ruler_.right()) continue;
            writeText(canvas, {left, ruler_.y, ruler_.right() - left, ruler_.height},
                      {text, palette::faintText});
        }
        canvas.fill({ruler_.x, ruler_.bottom() - 1, ruler_.width, 1}, palette::rule);
    }

    // Each layer is drawn from the floor up, behind the one below it. A thread's top layer is then
    // as level as its life, and is one box.
    void drawLane(Canvas& canvas, std::size_t lane) const {
        const Rect area = lineArea(lane).inset(0, std::max(1, body().step / 10));
        std::vector<double> totals(timeline_.bins.size());
        for (const Timeline::Slot& slot : timeline_.lanes[lane]) totals[slot.bin] += slot.amount;
        std::vector<double> sums(totals.size());
        for (std::size_t top = std::clamp<std::size_t>(timeline_.layers.size(), 1, mostLayers);
             top-- > 0;) {
            std::ranges::fill(sums, 0);
            bool isUsed = false;
            for (const Timeline::Slot& slot : timeline_.lanes[lane]) {
                const std::size_t layer = std::min<std::size_t>(slot.layer, mostLayers - 1);
                if (layer <= top) sums[slot.bin] += slot.amount;
                isUsed = isUsed || layer == top;
            }
            const auto heightOf = [&](std::size_t bin) {
                if (sums[bin] <= 0) return 0;
                const double share =
                    std::min(1.0, heightShareOf(totals[bin])) * sums[bin] / totals[bin];
                return std::max(1, static_cast<int>(std::lround(share * area.height)));
            };
            for (std::size_t first = 0, end = 0; isUsed && first < sums.size(); first = end) {
                const int height = heightOf(first);
                while (end < sums.size() && heightOf(end) == height) ++end;
                const Rect bins = areaOfBins(first, end - 1);
                if (height > 0)
                    canvas.fill({bins.x, area.bottom() - height, bins.width, height},
                                colourOf(top));
            }
        }
    }

    void drawEvents(Canvas& canvas) const {
        const std::vector<Timeline::Marker>& markers = timeline_.markers;
        const int gap = canvas.lineHeight() / 4;
        for (std::size_t i = 0; i < markers.size(); ++i) {
            const int x = xOf(markers[i].time);
            const int next = i + 1 < markers.size() ? xOf(markers[i + 1].time) : events_.right();
            canvas.fill({x, events_.y + gap / 2, std::max(1, gap / 2), events_.height - gap},
                        palette::event);
            if (markers.size() <= mostEventLines) {
                canvas.fill({x, ruler_.bottom(), 1, lanesBottom() - ruler_.bottom()},
                            palette::event);
            }
            const std::string more =
                markers[i].count > 1 ? fmt::format(" +{}", markers[i].count - 1) : "";
            writeName(canvas, Rect{x, events_.y, next - x, events_.height}.inset(gap + 1, 0),
                      {markers[i].name + more, palette::event});
            canvas.addTip({x, events_.y, next - x, events_.height}, markers[i].name + more);
        }
    }

    const Timeline& timeline_;
    Rect legend_;
    Rect events_;
    Rect ruler_;
    int amountWidth_ = 0;
};

}  // namespace

std::unique_ptr<Picture> timelinePicture(const Chart& chart) {
    return std::make_unique<TimelinePicture>(chart);
}

}  // namespace pca
