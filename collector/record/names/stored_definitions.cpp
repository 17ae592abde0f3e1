#include "collector/record/names/stored_definitions.h"

#include <algorithm>
#include <iterator>

#include "common/base/error.h"

namespace pca {
namespace {

void addModules(std::map<std::string, ContentHash>& known, const auto& names) {
    for (const ModuleName& module : names.modules) {
        ContentHash& hash = known[module.path];
        if (hash == ContentHash{}) hash = module.hash;
    }
}

}  // namespace

void StoredNames::add(const Names& names) {
    const auto added =
        addresses.insert(addresses.end(), names.address.begin(), names.address.end());
    std::inplace_merge(addresses.begin(), added, addresses.end());
    addModules(modules, names);
}

void StoredDefinitions::open() {
    opened_ = true;
    definitions_.clear();
    try {
        reader_.emplace(path_);
    } catch (const Error&) {
        return;  // as a rule, because nothing has been written yet
    }
    std::ranges::copy_if(reader_->frames(), std::back_inserter(definitions_),
                         [](const FrameEntry& frame) { return !factsOf(frame.kind).ownedByRun; });
    std::ranges::stable_sort(definitions_, {}, &FrameEntry::owner);
}

template <class Record>
void StoredDefinitions::forEach(FrameKind kind, std::uint64_t owner, auto&& visit) {
    if (!opened_) open();
    if (!reader_) return;
    auto frame = std::ranges::lower_bound(definitions_, owner, {}, &FrameEntry::owner);
    for (; frame != definitions_.end() && frame->owner == owner; ++frame) {
        if (frame->kind != kind) continue;
        if (const std::optional<Record> record = reader_->read<Record>(*frame)) visit(*record);
    }
}

StoredNames StoredDefinitions::namesOf(ImageKey image) {
    StoredNames stored;
    std::vector<FileAddress>& addresses = stored.addresses;
    // Sorted once at the end: a merge for each of thousands of frames would be quadratic.
    forEach<Names>(FrameKind::names, static_cast<std::uint64_t>(image), [&](const Names& names) {
        addresses.insert(addresses.end(), names.address.begin(), names.address.end());
        addModules(stored.modules, names);
    });
    std::ranges::sort(addresses);
    return stored;
}

StoredCode StoredDefinitions::codeOf(CodeKey code) {
    StoredCode stored;
    forEach<CodeMap>(FrameKind::codeMap, static_cast<std::uint64_t>(code),
                     [&](const CodeMap& part) {
                         stored.labels.insert(StoredCode::labelOf(part));
                         addModules(stored.modules, part);
                     });
    return stored;
}

bool StoredDefinitions::hasSource(ContentHash hash) {
    bool found = false;
    forEach<SourceText>(FrameKind::sourceText, static_cast<std::uint64_t>(hash),
                        [&](const SourceText& /*whole*/) { found = true; });
    return found;
}

}  // namespace pca
