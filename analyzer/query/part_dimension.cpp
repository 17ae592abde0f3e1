#include <fmt/core.h>

#include "analyzer/query/dimension.h"
#include "analyzer/query/pattern.h"

namespace pca {
namespace {

// What follows the module: ":12#2", or ":12#2 taken".
std::string suffixOf(const CodePart& part) {
    const char* way = part.kind == CodePart::Kind::taken      ? " taken"
                      : part.kind == CodePart::Kind::notTaken ? " not taken"
                                                              : "";
    return fmt::format(":{}#{}{}", part.line, part.number, way);
}

Key partKey(const Places& places, const CodePart& part, Viewpoint viewpoint) {
    const Module& module = places.modules[part.module];
    const std::string routine = fullName(places.routines[part.routine]);
    const std::string label = std::string(baseName(module.path)) + suffixOf(part);
    Key key = makeKey(viewpoint, label, routine,
                      {{infoOf(viewpoint).name, label},
                       {"line", part.line},
                       {"module", module.path},
                       {"routine", routine},
                       {"address", fmt::format("{:#x}", number(part.address))}},
                      literalPattern(module.path) + suffixOf(part));
    if (!module.standIn) key.element = literalPattern(module.path);
    key.line = part.line;
    return key;
}

}  // namespace

Dimension partDimension(const Profile& profile, Viewpoint viewpoint) {
    const Places& places = profile.places;
    Dimension dimension;
    dimension.size = places.parts.size();
    for (const std::uint32_t site : profile.stacks.site)
        dimension.itemOf.push_back(places.sites[site].part);
    dimension.fieldNames = {infoOf(viewpoint).name, "line", "module", "routine", "address"};
    dimension.describe = [&places, viewpoint](Item item) {
        return item == 0 ? makeKey(viewpoint, "(none)", "", {}, "")
                         : partKey(places, places.parts[item], viewpoint);
    };
    dimension.matches = [&places](Item item, const std::string& pattern) {
        const CodePart& part = places.parts[item];
        return item != 0 && matchesPath(pattern, places.modules[part.module].path + suffixOf(part));
    };
    return dimension;
}

}  // namespace pca
