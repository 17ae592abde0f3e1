// The questions that both windows offer, by category. A question says what the Collector collects
// and which chart the Analyzer opens on.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "common/catalog/viewpoints.h"

namespace pca {

enum class ChartKind : std::uint8_t { histogram, table, source, tree };

struct Question {
    std::string_view name;  // unique across categories
    std::string_view title;
    std::string_view description;
    std::string_view collected;  // as `pca collect -q` takes it

    ChartKind chart{};
    std::string_view query;
    std::string_view metric;
    Viewpoint viewpoint{};
    std::optional<Viewpoint> secondViewpoint{};
};

struct Category {
    std::string_view name;
    std::string_view title;
    std::string_view description;
    std::span<const Question> questions;
};

std::span<const Category> categories();
const Question& questionNamed(std::string_view name);  // throws UsageError

}  // namespace pca
