// A chart, laid out in an area: it draws itself, and knows what is where. The window and the files
// use the same one. Only what is in sight is drawn, so the size of a chart costs nothing there.
#pragma once

#include <limits>
#include <memory>
#include <optional>
#include <vector>

#include "analyzer/chart/chart.h"
#include "analyzer/draw/canvas.h"
#include "analyzer/draw/viewing.h"

namespace pca {

// Something to point at.
struct Spot {
    static constexpr std::size_t none = std::numeric_limits<std::size_t>::max();
    std::size_t row = none;  // of the chart; none for a flame graph's root, or a timeline's ruler
    std::size_t bin = none;  // of a timeline

    bool operator==(const Spot&) const = default;
};

struct Description {
    std::string name;
    std::string figures;
};

// Lines are counted from the top, and columns from the left.
struct Scrolling {
    std::size_t first = 0;
    std::size_t inSight = 0;
    std::size_t count = 0;

    std::size_t end() const { return std::min(count, first + inSight); }
    std::size_t lastFirst() const { return count - std::min(count, inSight); }
    bool shows(std::size_t index) const { return index >= first && index < end(); }
    void reveal(std::size_t index);
};

enum class Way : std::uint8_t { left, right, up, down };

class Picture {
public:
    // The chart must outlive it.
    explicit Picture(const Chart& chart) : chart_(chart), matches_(chart.rows.size()) {}
    Picture(const Picture&) = delete;
    Picture& operator=(const Picture&) = delete;
    virtual ~Picture() = default;

    const Viewing& viewing() const { return viewing_; }
    void view(const Viewing& viewing);
    bool matches(std::size_t row) const { return matches_[row]; }  // the search

    // Again after any change of the viewing, and before anything below.
    void layOut(const Canvas& canvas, Rect area);
    int heightFor(std::size_t lines) const;  // of an area with so many in sight
    Scrolling& down() { return down_; }
    Scrolling& across() { return across_; }
    virtual std::string_view nameOfLines() const { return "row"; }

    virtual void draw(Canvas& canvas) const = 0;

    virtual std::optional<Spot> spotAt(int /*x*/, int /*y*/) const { return std::nullopt; }
    virtual Rect areaOf(Spot /*spot*/) const { return {}; }  // empty if it is out of sight
    // Other places that belong to it, such as the other frames of its routine.
    virtual std::vector<Rect> kinOf(Spot /*spot*/) const { return {}; }
    virtual Description describe(Spot spot) const;
    virtual Spot moved(Spot spot, Way /*way*/) const { return spot; }
    virtual void reveal(Spot /*spot*/) {}

    // Of a timeline: the nearest bin, and where some bins are.
    virtual std::size_t binAt(int /*x*/) const { return Spot::none; }
    virtual Rect areaOfBins(std::size_t /*first*/, std::size_t /*last*/) const { return {}; }

protected:
    // The part that scrolls, with the number and height of its lines.
    struct Body {
        Rect area;
        std::size_t lines = 0;
        int step = 1;
        int slack = 0;  // room above it that more lines could have
    };
    virtual Body arrange(const Canvas& canvas, Rect area) = 0;

    const Chart& chart() const { return chart_; }
    const Body& body() const { return body_; }
    const Scrolling& down() const { return down_; }
    const Scrolling& across() const { return across_; }
    Rect lineArea(std::size_t line) const;  // empty if it is out of sight
    std::optional<std::size_t> lineAt(int x, int y) const;
    bool isSearching() const { return !viewing_.search.empty(); }
    bool isSought(const Key& key) const;
    void addTip(Canvas& canvas, Rect area, Spot spot) const;

private:
    const Chart& chart_;
    Viewing viewing_;
    std::vector<bool> matches_;
    Rect area_;
    Body body_;
    Scrolling down_;
    Scrolling across_;
};

std::unique_ptr<Picture> makePicture(const Chart& chart);

// Each in a file of its own.
std::unique_ptr<Picture> flamePicture(const Chart& chart);
std::unique_ptr<Picture> timelinePicture(const Chart& chart);
std::unique_ptr<Picture> gridPicture(const Chart& chart);
std::unique_ptr<Picture> columnsPicture(const Chart& chart);
std::unique_ptr<Picture> rowsPicture(const Chart& chart);  // any other chart, for files

}  // namespace pca
