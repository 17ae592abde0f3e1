// The help topics, read from the XML files of help/. The windows and `pca help` show the same ones.
//
//   <help>
//     <topic id="start" title="Start Collection" widgets="start startItem" see="stop datafile">
//       <p>A paragraph.</p>  <item>A point of a list.</item>  <pre>a command</pre>
//       <term name="viewpoint">A definition, which can also be asked for by its name.</term>
//     </topic>
//   </help>
#pragma once

#include <map>
#include <string>
#include <vector>

namespace pca {

struct HelpBlock {
    enum class Kind { paragraph, item, example, term };

    Kind kind{};
    std::string text;  // on one line, unless it is an example
    std::string term;
};

struct HelpTopic {
    std::string id;
    std::string title;
    std::vector<HelpBlock> blocks;
    std::vector<std::string> related;  // ids
    std::vector<std::string> widgets;  // names; "dialog.name" for those that several dialogs have
    std::string file{};                // without its directory
};

// As manual_page.h describes them.
struct ManualSection {
    std::string title, topic, related, files;
    bool hasCommands = false;
};
struct ManualPage {
    std::string name, summary, synopsis;
    std::vector<ManualSection> sections;
};

class HelpLibrary {
public:
    // Throws Error, with the file and line of what is wrong.
    explicit HelpLibrary(const std::string& directory);

    const std::vector<HelpTopic>& topics() const { return topics_; }
    const std::vector<ManualPage>& pages() const { return pages_; }

    // Both are null if there is none. A name is an id or a title, in any letter case.
    const HelpTopic* find(const std::string& name) const;
    const HelpTopic* forWidget(const std::string& name) const;

    std::vector<const HelpTopic*> relatedTo(const HelpTopic& topic) const;

    // The topics that hold every word, those that have them in the title first.
    std::vector<const HelpTopic*> search(const std::string& words) const;

private:
    void add(HelpTopic topic);
    void addTermTopics();

    std::vector<HelpTopic> topics_;
    std::vector<ManualPage> pages_;
    std::map<std::string, std::size_t> byWidget_;
};

}  // namespace pca
