#include "analyzer/draw/picture.h"

#include <cstring>
#include <unordered_map>

namespace pca {

void Scrolling::reveal(std::size_t index) {
    first =
        std::clamp(first, index - std::min(index, std::max<std::size_t>(inSight, 1) - 1), index);
}

bool Picture::isSought(const Key& key) const {
    return isSearching() && (strcasestr(key.label.c_str(), viewing_.search.c_str()) != nullptr ||
                             strcasestr(key.detail.c_str(), viewing_.search.c_str()) != nullptr);
}

void Picture::view(const Viewing& viewing) {
    const bool isNewSearch = viewing.search != viewing_.search;
    viewing_ = viewing;
    if (viewing_.zoom >= chart_.rows.size()) viewing_.zoom.reset();
    if (!isNewSearch) return;
    std::unordered_map<const Key*, bool> known;
    for (std::size_t row = 0; row < matches_.size(); ++row) {
        matches_[row] = std::ranges::any_of(chart_.rows[row].keys, [&](const auto& key) {
            const auto [entry, isNew] = known.try_emplace(key.get());
            if (isNew) entry->second = isSought(*key);
            return entry->second;
        });
    }
}

void Picture::layOut(const Canvas& canvas, Rect area) {
    area_ = area;
    body_ = arrange(canvas, area);
    down_.count = body_.lines;
    down_.inSight = std::max(1, body_.area.height / body_.step);
    down_.first = std::min(down_.first, down_.lastFirst());
    across_.first = std::min(across_.first, across_.lastFirst());
}

int Picture::heightFor(std::size_t lines) const {
    return area_.height - body_.area.height - body_.slack + static_cast<int>(lines) * body_.step;
}

Rect Picture::lineArea(std::size_t line) const {
    if (!down_.shows(line)) return {};
    return {body_.area.x, body_.area.y + static_cast<int>(line - down_.first) * body_.step,
            body_.area.width, body_.step};
}

std::optional<std::size_t> Picture::lineAt(int x, int y) const {
    if (!body_.area.holds(x, y)) return std::nullopt;
    const std::size_t line = down_.first + (y - body_.area.y) / body_.step;
    return down_.shows(line) ? std::optional(line) : std::nullopt;
}

Description Picture::describe(Spot spot) const {
    const Row& row = chart_.rows.at(spot.row);
    Description description;
    for (const auto& key : row.keys) {
        description.name += (description.name.empty() ? "" : "  /  ") + key->label;
    }
    if (row.keys.size() == 1 && !row.keys[0]->detail.empty()) {
        description.name += " in " + row.keys[0]->detail;
    }
    for (std::size_t i = 0; i < chart_.columns.size(); ++i) {
        if (chart_.columns[i].kind != Column::Kind::number || row.cells[i].empty()) continue;
        if (!description.figures.empty()) description.figures += "   ";
        if (!chart_.columns[i].title.empty()) description.figures += chart_.columns[i].title + " ";
        description.figures += row.cells[i];
    }
    return description;
}

void Picture::addTip(Canvas& canvas, Rect area, Spot spot) const {
    if (!canvas.takesTips()) return;
    const Description description = describe(spot);
    canvas.addTip(area, description.name + ":   " + description.figures);
}

std::unique_ptr<Picture> makePicture(const Chart& chart) {
    if (chart.timeline) return timelinePicture(chart);
    if (chart.grid) return gridPicture(chart);
    if (drawingOf(chart.request) == Drawing::columns) return columnsPicture(chart);
    return drawingOf(chart.request) == Drawing::flame ? flamePicture(chart) : rowsPicture(chart);
}

}  // namespace pca
