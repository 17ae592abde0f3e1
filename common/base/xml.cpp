#include "common/base/xml.h"

#include <fmt/core.h>
#include <libxml/entities.h>
#include <libxml/parser.h>

#include "common/base/error.h"
#include "common/base/printable.h"

namespace pca {
namespace {

std::string taken(xmlChar* characters) {
    std::string text = characters ? reinterpret_cast<const char*>(characters) : "";
    xmlFree(characters);
    return text;
}

// The errors after the first only follow from it.
void keepFirstError(void* parser, xmlError* error) {
    auto& kept = *static_cast<std::string*>(static_cast<xmlParserCtxt*>(parser)->_private);
    if (!kept.empty() || error->level < XML_ERR_ERROR) return;
    const std::string_view message = error->message;
    kept = fmt::format("line {}: {}", error->line, message.substr(0, message.find('\n')));
}

}  // namespace

XmlDocument parseXml(const std::string& text) {
    std::string failure;
    const Owned<xmlParserCtxt, xmlFreeParserCtxt> parser(xmlNewParserCtxt());
    parser->_private = &failure;
    parser->sax->serror = [](void* context, auto* error) {
        keepFirstError(context, const_cast<xmlError*>(error));
    };
    XmlDocument document(xmlCtxtReadMemory(parser.get(), text.data(), static_cast<int>(text.size()),
                                           nullptr, nullptr,
                                           XML_PARSE_NONET | XML_PARSE_BIG_LINES));
    if (!document) throw Error(failure.empty() ? "line 1: the file is empty" : failure);
    return document;
}

std::string_view elementName(const xmlNode* element) {
    return reinterpret_cast<const char*>(element->name);
}

std::string attribute(const xmlNode* element, const char* name) {
    return taken(xmlGetProp(element, BAD_CAST name));
}

std::string textIn(const xmlNode* element) {
    return taken(xmlNodeGetContent(element));
}

std::string escapeXml(std::string_view bytes) {
    return taken(xmlEncodeSpecialChars(nullptr, BAD_CAST printable(bytes).c_str()));
}

}  // namespace pca
