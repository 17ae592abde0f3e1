#include "collector/record/file_table.h"

#include <sys/stat.h>

#include <array>

#include "collector/record/file_names.h"
#include "collector/record/names/own_images.h"

namespace pca {
namespace {

// About 30 MB. Past it the table starts afresh: a file that it knew is stored a second time, and
// keeps its old name if it is renamed without being opened again.
constexpr std::size_t mostFilesKnown = 100'000;

std::string pipeName(const KnownFile& pipe, int descriptor) {
    std::string name = "pipe";
    if (!pipe.writer.empty()) name += " from " + pipe.writer;
    if (!pipe.reader.empty()) name += " to " + pipe.reader;
    constexpr std::array streams{"input", "output", "error"};
    if ((pipe.writer.empty() || pipe.reader.empty()) && descriptor >= 0 && descriptor <= 2) {
        name += std::string(" (standard ") + streams.at(descriptor) + ")";
    }
    return name;
}

const KnownFile* fileAt(const Thread& thread, std::uint64_t place) {
    return place < thread.descriptors.size() ? thread.descriptors[place].file.get() : nullptr;
}

}  // namespace

std::shared_ptr<KnownFile>& FileTable::find(Table& table, const FileInfo& info) {
    if (table.size() > mostFilesKnown) table.clear();
    std::shared_ptr<KnownFile>& file = table[{info.name, info.device, info.inode}];
    if (!file) file = std::make_shared<KnownFile>(KnownFile{.info = info});
    return file;
}

void FileTable::store(KnownFile& file) {
    if (file.info.id == 0) file.info.id = ++lastId_;
    batch_.files[file.info.id] = file.info;
}

void FileTable::take(Thread& thread, RecordWords words) {
    const auto record = recordIn<agent::FileRecord>(words);
    if (words.size() <= agent::wordsOf<agent::FileRecord>) return;
    if (record.place >= agent::descriptorsRecalled) return;
    FileInfo info =
        describeFile(thread.info.tid, record, words.subspan(agent::wordsOf<agent::FileRecord>));

    // A file that was unlinked since it was first seen is still the same.
    constexpr std::string_view deleted = " (deleted)";
    if (record.unlinked != 0 && info.name.ends_with(deleted)) {
        const std::string name = info.name.substr(0, info.name.size() - deleted.size());
        if (files_.contains({name, info.device, info.inode})) info.name = name;
    }
    std::shared_ptr<KnownFile>& file = find(files_, info);
    if (file->incarnation != 0 && file->incarnation != record.incarnation) {
        file = std::make_shared<KnownFile>(KnownFile{.info = info});
    }
    file->incarnation = record.incarnation;
    file->unnamedPipe = info.kind == FileKind::pipe && !info.name.starts_with('/');

    if (record.place >= thread.descriptors.size()) thread.descriptors.resize(record.place + 1);
    thread.descriptors[record.place] = {record.descriptor, file};
}

std::uint32_t FileTable::use(Thread& thread, std::uint16_t place, Direction direction) {
    if (fileAt(thread, place) == nullptr) return 0;
    const OpenDescriptor& descriptor = thread.descriptors[place];
    KnownFile& file = *descriptor.file;
    std::string& user = direction == Direction::write ? file.writer : file.reader;
    if (file.unnamedPipe && user.empty()) {
        user = thread.process->info.name;
        file.info.name = pipeName(file, descriptor.number);
        store(file);
    }
    if (file.info.id == 0) store(file);
    return file.info.id;
}

std::string FileTable::nameAt(const Thread& thread, std::uint64_t place) {
    const KnownFile* file = fileAt(thread, place);
    return file != nullptr ? file->info.name : "";
}

// Every program maps libraries, locales and the like.
void FileTable::noteMapped(const Thread& thread, std::uint64_t place) {
    const KnownFile* file = fileAt(thread, place);
    if (file == nullptr || file->info.kind != FileKind::regular) return;
    const std::string& name = file->info.name;
    const bool isLibrary = name.ends_with(".so") || name.find(".so.") != std::string::npos;
    if (isLibrary || isInSystemDirectory(name)) return;
    KnownFile& mapped =
        *find(unseen_, {0, FileKind::mapped, name, file->info.device, file->info.inode});
    if (mapped.info.id == 0) store(mapped);
}

void FileTable::noteUnseenTraffic(const std::string& service) {
    KnownFile& ring = *find(unseen_, {0, FileKind::ioUring, service});
    if (ring.info.id == 0) store(ring);
}

// What was at `from` or below it, under its new name. Other files may have had that path before.
std::vector<FileTable::Table::node_type> FileTable::takeMoved(const std::string& from,
                                                              const std::string& to) {
    std::vector<Table::node_type> moved;
    struct stat status {};
    const bool stillThere = lstat(to.c_str(), &status) == 0;
    const std::string start = stillThere && S_ISDIR(status.st_mode) ? from + '/' : from;
    const auto matches = [&](const std::string& name) {
        return start == from ? name == from : name.starts_with(start);
    };
    for (auto next = files_.lower_bound({start, 0, 0});
         next != files_.end() && matches(std::get<0>(next->first));) {
        const auto entry = next++;
        FileInfo& info = entry->second->info;
        if (start == from && stillThere && info.inode != status.st_ino) continue;
        info.name.replace(0, from.size(), to);
        if (info.id != 0) store(*entry->second);
        std::get<0>(moved.emplace_back(files_.extract(entry)).key()) = info.name;
    }
    return moved;
}

void FileTable::rename(const std::string& from, const std::string& to, bool exchanged) {
    std::array moved{takeMoved(from, to),
                     exchanged ? takeMoved(to, from) : std::vector<Table::node_type>{}};
    for (auto& nodes : moved) {
        for (Table::node_type& node : nodes) files_[node.key()] = std::move(node.mapped());
    }
}

}  // namespace pca
