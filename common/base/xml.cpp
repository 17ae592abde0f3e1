#include "common/base/xml.h"

#include <fmt/core.h>
#include <libxml/entities.h>
#include <libxml/parser.h>

#include <algorithm>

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
    std::string_view message = error->message != nullptr ? error->message : "";
    if (message.starts_with("Excessive depth")) message = "elements are nested more than 256 deep";
    kept = fmt::format("line {}: {}", error->line, message.substr(0, message.find('\n')));
}

}  // namespace

void requireFewAttributes(std::string_view text) {
    constexpr std::size_t mostAttributes = 256;
    std::size_t count = 0;
    bool inTag = false;
    char quote = 0;
    for (const char& letter : text) {
        if (letter == '<') {
            inTag = true;
            count = quote = 0;
        } else if (!inTag || quote != 0) {
            if (letter == quote) quote = 0;
        } else if (letter == '"' || letter == '\'') {
            quote = letter;
            if (++count <= mostAttributes) continue;
            throw Error(fmt::format("line {}: an element has more than {} attributes",
                                    1 + std::count(text.data(), &letter, '\n'), mostAttributes));
        } else if (letter == '>') {
            inTag = false;
        }
    }
}

XmlDocument parseXml(const std::string& text) {
    constexpr std::size_t largestMebibytes = 16;  // its tree takes twenty times as much
    if (text.size() > largestMebibytes << 20U)
        throw Error(fmt::format("it is larger than {} MiB", largestMebibytes));
    requireFewAttributes(text);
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
    // Each use of an entity, or of an attribute's default, would be a copy of any size.
    if (document->intSubset != nullptr && document->intSubset->children != nullptr)
        throw Error("its DOCTYPE has declarations, which PCA does not read; write them out");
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
