#include "analyzer/window/row_search.h"

#include <cstring>

namespace pca {

bool hasText(const Chart& chart, const Row& row, const std::string& text) {
    if (text.empty()) return true;
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
        if (chart.columns[column].kind != Column::Kind::number &&
            strcasestr(row.cells[column].c_str(), text.c_str()) != nullptr)
            return true;
    }
    return false;
}

}  // namespace pca
