#include "analyzer/export/listed_calls.h"

#include <fmt/compile.h>

#include <algorithm>
#include <array>
#include <unordered_map>

#include "analyzer/export/csv.h"
#include "analyzer/export/json.h"
#include "analyzer/query/call_sieve.h"

namespace pca {
namespace {

// In the order in which RecordWriter::add writes them.
constexpr auto fieldNames = std::to_array<std::string_view>(
    {"time", "duration", "thread", "tid", "pid", "run", "routine", "module", "line", "service",
     "direction", "file", "copied-from", "size", "offset", "result", "error"});

Field fieldOf(const Key& key, std::string_view name) {
    return *std::ranges::find(key.fields, name, &Field::name);
}

// Each field is followed by a comma. What recurs is made text only once.
class RecordWriter {
public:
    RecordWriter(CallList& list, bool isJson) : list_(list), isJson_(isJson) {}

    void writeAll(std::size_t count, const TextSink& write) {
        constexpr std::size_t pieceBytes = 1U << 16U;
        for (std::size_t i = 0; i < count; ++i) {
            if (isJson_) text_ += i == 0 ? "\n{" : ",\n{";
            add(list_.callAt(i));
            text_.pop_back();
            text_ += isJson_ ? "}" : "\r\n";
            if (text_.size() < pieceBytes) continue;
            write(text_);
            text_.clear();
        }
        write(text_);
    }

private:
    using Fields = std::vector<Field>;
    using Known = std::unordered_map<std::uint64_t, std::string>;

    void add(const SingleCall& call) {
        addSeconds("time", call.start);
        addSeconds("duration", call.duration);
        addKnown(threads_, call.thread, [&] {
            const Key& key = list_.threadOf(call);
            return Fields{fieldOf(key, "thread"), fieldOf(key, "tid"), fieldOf(key, "pid"),
                          fieldOf(key, "run")};
        });
        addKnown(frames_, call.frame, [&] {
            return Fields{fieldOf(list_.routineOf(call), "routine"),
                          fieldOf(list_.lineOf(call), "module"),
                          fieldOf(list_.lineOf(call), "line")};
        });
        addKnown(services_, call.service, [&] {
            return Fields{{"service", serviceLabel(call.service)}};
        });
        addTransfer(call);

        const unsigned outcome = outcomeOf(call.result);
        addNumber("result", call.result, outcome == 0 || isFailure(call.result));
        addKnown(outcomes_, outcome, [&] {
            return Fields{outcome == 0 ? Field{"error", {}}
                                       : Field{"error", outcomeLabel(outcome)}};
        });
    }

    void addTransfer(const SingleCall& call) {
        const bool isWrite = call.direction == Direction::write;
        addKnown(files_.at(isWrite ? 1 : 0), std::uint64_t{call.source} << 32U | call.file, [&] {
            Fields fields{{"direction", {}}, {"file", {}}, {"copied-from", {}}};
            if (call.file == noIndex) return fields;
            fields[0].value = call.source != noIndex ? "copy" : isWrite ? "write" : "read";
            fields[1].value = list_.pathOf(call.file);
            if (call.source != noIndex) fields[2].value = list_.pathOf(call.source);
            return fields;
        });
        addNumber("size", call.bytes, call.file != noIndex);
        addNumber("offset", call.offset, call.offset != noOffset);
    }

    void addKnown(Known& known, std::uint64_t id, const auto& fieldsOf) {
        const auto [entry, isNew] = known.try_emplace(id);
        if (isNew) {
            for (const Field& field : fieldsOf())
                entry->second += (isJson_ ? jsonMemberOf(field) : csvCellOf(field)) + ",";
        }
        text_ += entry->second;
    }

    void addName(std::string_view name) {
        if (isJson_) text_.append("\"").append(name).append("\":");
    }

    void addNumber(std::string_view name, auto number, bool exists) {
        addName(name);
        if (exists) {
            const fmt::format_int digits(number);
            text_.append(digits.data(), digits.size());
        } else if (isJson_) {
            text_ += "null";
        }
        text_ += ',';
    }

    void addSeconds(std::string_view name, Nanoseconds time) {
        constexpr Nanoseconds second = 1'000'000'000;
        addName(name);
        std::array<char, 32> digits{};
        text_.append(digits.data(), fmt::format_to(digits.data(), FMT_COMPILE("{}.{:09},"),
                                                   time / second, time % second));
    }

    CallList& list_;
    bool isJson_;
    std::string text_;
    Known threads_, frames_, services_, outcomes_;
    std::array<Known, 2> files_;  // read, and written
};

}  // namespace

void writeCsv(CallList& list, std::size_t count, const TextSink& write) {
    write(fmt::format("{}\r\n", fmt::join(fieldNames, ",")));
    RecordWriter(list, false).writeAll(count, write);
}

void writeJson(CallList& list, std::size_t count, const TextSink& write) {
    const std::string withoutRows = jsonOf(list.chart());
    const std::size_t rowsAt = withoutRows.rfind('[') + 1;
    write(std::string_view(withoutRows).substr(0, rowsAt));
    RecordWriter(list, true).writeAll(count, write);
    write(std::string_view(withoutRows).substr(rowsAt));
}

}  // namespace pca
