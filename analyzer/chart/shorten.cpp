#include "analyzer/chart/shorten.h"

#include "analyzer/query/pattern.h"
#include "common/base/printable.h"

namespace pca {

std::string shorten(std::string_view name, std::size_t width) {
    constexpr std::string_view dots = "...";
    std::string text(name);
    if (displayWidth(text) > width) text = withoutBracketed(text, '<', '>', dots);
    if (displayWidth(text) > width) text = withoutBracketed(text, '(', ')', dots);
    if (displayWidth(text) > width) text = withoutBracketed(text, '<', '>', "");
    if (displayWidth(text) <= width) return text;
    for (std::size_t scope = text.find("::"); scope != std::string::npos;
         scope = text.find("::", scope + 1)) {
        const std::string_view inner = std::string_view(text).substr(scope + 2);
        if (dots.size() + displayWidth(inner) <= width) return std::string(dots).append(inner);
    }
    if (width <= dots.size()) return std::string(firstColumns(text, width));
    const std::size_t room = width - dots.size();
    return std::string(firstColumns(text, room / 3))
        .append(dots)
        .append(lastColumns(text, room - room / 3));
}

}  // namespace pca
