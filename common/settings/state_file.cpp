#include "common/settings/state_file.h"

#include <libxml/uri.h>
#include <sys/stat.h>

#include <cstdlib>

#include "common/base/error.h"
#include "common/base/text_file.h"
#include "common/base/xml.h"

namespace pca {
namespace {

constexpr const char* version = "1";

std::string encoded(const std::string& bytes) {
    const Owned<xmlChar, std::free> text(
        xmlURIEscapeStr(BAD_CAST bytes.c_str(), BAD_CAST " \"#$&+,/:;<=>?[\\]^`{|}"));
    return escapeXml(reinterpret_cast<const char*>(text.get()));
}

std::string decoded(const std::string& text) {
    return Owned<char, std::free>(xmlURIUnescapeString(text.c_str(), 0, nullptr)).get();
}

}  // namespace

std::string stateText(const std::string& root, const StateEntries& entries) {
    std::string text = "<" + root + " version=\"" + version + "\">\n";
    for (const auto& [name, value] : entries) {
        text += "  <" + name + ">" + encoded(value) + "</" + name + ">\n";
    }
    return text + "</" + root + ">\n";
}

StateEntries readStateFile(const std::string& path, const std::string& root) {
    const std::string text = readRegularFile(path);
    return withContext(path, [&] {
        const XmlDocument document = parseXml(text);
        xmlNode* const top = xmlDocGetRootElement(document.get());
        if (elementName(top) != root || attribute(top, "version") != version) {
            throw Error("it is not <" + root + "> of version " + version);
        }
        StateEntries entries;
        for (xmlNode* node = xmlFirstElementChild(top); node; node = xmlNextElementSibling(node)) {
            entries.emplace_back(elementName(node), decoded(textIn(node)));
        }
        return entries;
    });
}

void writeStateFile(const std::string& path, const std::string& text) {
    replaceFile(path, text);
    chmod(path.c_str(), S_IRUSR | S_IWUSR);
}

}  // namespace pca
