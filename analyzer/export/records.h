// A chart's rows as named values, which CSV and JSON each write in their own way.
#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "analyzer/chart/chart.h"

namespace pca {

// The fields that say what a row is.
std::vector<std::string_view> recordFieldNames(const Chart& chart);

// For each row that is data and not layout, with its fields in that order.
void forEachRecord(const Chart& chart,
                   const std::function<void(const Row&, const std::vector<Field>&)>& visit);

// `percent`, and the four metrics of coverage.
std::vector<Field> fieldsOf(const PointCounts& counts);
// What a comparison says of an amount: `base`, `new`, `change`, `percent-change`, `margin` and
// `verdict`.
std::vector<Field> fieldsOf(const Difference& difference, const Total& total);
// BASE's five.
std::vector<Field> baseFieldsOf(const PointCounts& counts);
// A whole number, if that is what the metric has.
Field amountField(std::string_view name, double amount, const Total& total);

}  // namespace pca
