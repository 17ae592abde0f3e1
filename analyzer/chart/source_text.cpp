#include "analyzer/chart/source_text.h"

#include <strings.h>

#include <algorithm>

namespace pca {

std::uint32_t endOfRoutine(const std::vector<std::string>& lines, std::uint32_t opening,
                           std::uint32_t reached) {
    constexpr std::size_t farthest = 300;
    if (opening == 0 || opening > lines.size()) return reached;
    const std::size_t indent = lines[opening - 1].find_first_not_of(' ');
    for (std::size_t line = reached; line <= std::min(lines.size(), reached + farthest); ++line) {
        const std::string& text = lines[line - 1];
        const std::size_t start = text.find_first_not_of(' ');
        if (start == std::string::npos || start > indent) continue;
        const bool isOneLiner = line == opening && text.ends_with('}');
        if (isOneLiner || text[start] == '}' || strncasecmp(&text[start], "end ", 4) == 0 ||
            strcasecmp(&text[start], "end") == 0 || strcasecmp(&text[start], "end;") == 0) {
            return line;
        }
    }
    return reached;
}

}  // namespace pca
