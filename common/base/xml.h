// XML for the files that PCA reads, through libxml2, and for those that it writes as text.
#pragma once

#include <libxml/tree.h>

#include <string>
#include <string_view>

#include "common/base/release_with.h"

namespace pca {

using XmlDocument = Owned<xmlDoc, xmlFreeDoc>;

// Loads nothing beyond the text. Throws Error, "line N: cause", also past the limits in
// docs/datafile.md.
XmlDocument parseXml(const std::string& text);

// libxml2 takes quadratic time over the attributes of one element. Throws Error.
void requireFewAttributes(std::string_view text);

std::string_view elementName(const xmlNode* element);
std::string attribute(const xmlNode* element, const char* name);  // empty if it has none
std::string textIn(const xmlNode* element);

// Any bytes as printable text that may stand in an element or an attribute, of XML or HTML.
std::string escapeXml(std::string_view bytes);

}  // namespace pca
