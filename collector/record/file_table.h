// The files, pipes and sockets of a run, and which of them each thread's descriptors stand for.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <tuple>

#include "collector/record/batch.h"
#include "collector/record/tasks.h"

namespace pca {

struct KnownFile {
    FileInfo info;  // its id is 0 until it is in the datafile
    std::uint64_t incarnation = 0;

    // An unnamed pipe is called after the first programs that used its ends.
    bool unnamedPipe = false;
    std::string writer{};
    std::string reader{};
};

class FileTable {
public:
    explicit FileTable(Batch& batch) : batch_(batch) {}

    // A FileRecord.
    void take(Thread& thread, RecordWords words);

    // Returns the id of the file at that place in the thread's table.
    std::uint32_t use(Thread& thread, std::uint16_t place, Direction direction);
    static std::string nameAt(const Thread& thread, std::uint64_t place);

    // Just after it happened. Either may be a directory.
    void rename(const std::string& from, const std::string& to, bool exchanged);

    void noteMapped(const Thread& thread, std::uint64_t place);
    void noteUnseenTraffic(const std::string& service);

private:
    using Key = std::tuple<std::string, std::uint64_t, std::uint64_t>;  // name, device, inode
    using Table = std::map<Key, std::shared_ptr<KnownFile>>;

    std::shared_ptr<KnownFile>& find(Table& table, const FileInfo& info);
    void store(KnownFile& file);
    std::vector<Table::node_type> takeMoved(const std::string& from, const std::string& to);

    Batch& batch_;
    Table files_;
    Table unseen_;
    std::uint32_t lastId_ = 0;
};

}  // namespace pca
