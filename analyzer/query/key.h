// What a row is, from one viewpoint: this routine, that thread.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "analyzer/query/request.h"

namespace pca {

// A value in CSV and JSON. Text is raw, and may hold any bytes.
struct Field {
    std::string_view name;  // a literal
    std::variant<std::monostate, std::string, std::int64_t, double> value;
};

struct Key {
    Viewpoint viewpoint{};
    std::string label;            // printable: "relax(Grid&)", "solver.c:41"
    std::string detail;           // printable: the module of a routine, the routine of a line
    std::vector<Field> fields;    // the same names for every key of a viewpoint
    std::vector<Filter> filters;  // that select just this
    std::string element;          // shows its source as Request::element; empty if it has none
    std::uint32_t line = 0;       // of a line
};

}  // namespace pca
