#include "common/datafile/call_residues.h"

#include <algorithm>
#include <array>
#include <unordered_map>

namespace pca {
namespace {

// A number for each thread or file, at first 0. A frame has few of them, and asks for each often.
class Latest {
public:
    std::uint64_t& operator[](std::uint32_t id) {
        Recent& recent = recent_[id % recent_.size()];
        if (recent.value == nullptr || recent.id != id) recent = {id, &values_[id]};
        return *recent.value;
    }

private:
    struct Recent {
        std::uint32_t id = 0;
        std::uint64_t* value = nullptr;
    };
    std::array<Recent, 256> recent_{};
    std::unordered_map<std::uint32_t, std::uint64_t> values_;
};

// `convert(field, prediction)` changes the field, and returns its true value.
void predict(SystemCalls& calls, const auto& convert) {
    Latest threadEnds;
    for (std::size_t i = 0; i < calls.start.size(); ++i) {
        std::uint64_t& end = threadEnds[calls.thread[i]];
        end = convert(calls.start[i], end) + calls.duration[i];
    }
    Transfers& transfers = calls.transfers;
    Latest fileEnds;
    for (std::size_t i = 0; i < transfers.call.size(); ++i) {
        const std::uint64_t bytes =
            convert(transfers.bytes[i], std::max<std::int64_t>(calls.result[transfers.call[i]], 0));
        std::uint64_t& end = fileEnds[transfers.file[i]];
        const std::uint64_t offset = convert(transfers.offset[i], end);
        end = offset == noOffset ? noOffset : offset + bytes;
    }
}

}  // namespace

SystemCalls toResidues(SystemCalls calls) {
    predict(calls, [](std::uint64_t& field, std::uint64_t prediction) {
        field -= prediction;
        return field + prediction;
    });
    return calls;
}

void restoreFromResidues(SystemCalls& calls) {
    predict(calls,
            [](std::uint64_t& field, std::uint64_t prediction) { return field += prediction; });
}

}  // namespace pca
