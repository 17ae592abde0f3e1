// What a datafile already defines. A damaged frame defines nothing, so it gets stored again.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "common/datafile/reader.h"
#include "common/datafile/records.h"

namespace pca {

struct StoredNames {
    std::vector<FileAddress> addresses;  // ascending
    std::map<std::string, ContentHash> modules;

    void add(const Names& names);
};

struct StoredCode {
    std::set<FileAddress> labels;  // of its whole frames
    std::map<std::string, ContentHash> modules;

    // Tells one part of a map from the others.
    static FileAddress labelOf(const CodeMap& part) {
        return part.bodies.entry.empty() ? FileAddress{} : part.bodies.entry.front();
    }
};

// Looks at the file when it is first asked, and sees it as it was then.
class StoredDefinitions {
public:
    explicit StoredDefinitions(std::string path) : path_(std::move(path)) {}

    StoredNames namesOf(ImageKey image);
    StoredCode codeOf(CodeKey code);
    bool hasSource(ContentHash hash);

    // The next question looks at the file again.
    void forget() { opened_ = false; }

private:
    template <class Record>
    void forEach(FrameKind kind, std::uint64_t owner, auto&& visit);
    void open();

    std::string path_;
    bool opened_ = false;
    std::optional<DatafileReader> reader_;
    std::vector<FrameEntry> definitions_;  // by owner
};

}  // namespace pca
