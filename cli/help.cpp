// `pca help`: the windows' help topics, in a terminal.

#include <fmt/core.h>

#include <algorithm>

#include "cli/commands.h"
#include "cli/terminal.h"
#include "common/base/error.h"
#include "common/base/installation.h"
#include "common/help/library.h"
#include "common/help/plain_text.h"

namespace pca {
namespace {

constexpr std::size_t comfortableWidth = 88;

std::string listOf(const std::vector<const HelpTopic*>& topics) {
    std::string text;
    for (const HelpTopic* topic : topics) {
        text += fmt::format("  pca help {:24} {}\n", topic->id, topic->title);
    }
    return text;
}

std::string page(const HelpLibrary& library, const HelpTopic& topic) {
    const std::size_t width = std::min(terminalOfOutput().width, comfortableWidth);
    const std::string text = topic.title + "\n\n" + plainText(topic, width);
    const auto related = library.relatedTo(topic);
    return related.empty() ? text : text + "\nRelated topics:\n" + listOf(related);
}

}  // namespace

int runHelp(CommandLine& line) {
    bool list = false;
    line.flag("--list", "List the topics, or those that hold the words given", list);
    std::string words;
    for (const std::string& word : line.parse()) words += (words.empty() ? "" : " ") + word;

    const HelpLibrary library(helpDirectory());
    if (const HelpTopic* topic = library.find(words.empty() ? "overview" : words); topic && !list) {
        writeOutput(page(library, *topic));
        return 0;
    }
    const auto found = library.search(words);
    if (found.empty()) {
        throw UsageError("no help topic mentions '" + words +
                         "'; 'pca help --list' lists them all");
    }
    writeOutput(listOf(found));
    return 0;
}

}  // namespace pca
