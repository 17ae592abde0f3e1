#include "common/datafile/column_archive.h"

#include <boost/archive/binary_iarchive.hpp>
#include <boost/archive/binary_oarchive.hpp>
#include <cstdint>
#include <sstream>

namespace pca {
namespace {

// An older Boost refuses a newer one's header, and without it the two write the same bytes.
constexpr unsigned archiveFlags = boost::archive::no_header | boost::archive::no_codecvt;

}  // namespace

struct ArchiveOutput::Stream {
    std::stringbuf buffer{std::ios::out};
    boost::archive::binary_oarchive archive{buffer, archiveFlags};
};

ArchiveOutput::ArchiveOutput() : stream_(std::make_unique<Stream>()) {}
ArchiveOutput::~ArchiveOutput() = default;

void ArchiveOutput::put(std::string_view column) {
    const auto length = static_cast<std::uint32_t>(column.size());
    stream_->archive << length;
    stream_->archive.save_binary(column.data(), column.size());
}

std::string ArchiveOutput::bytes() const {
    return stream_->buffer.str();
}

struct ArchiveInput::Stream {
    // Boost builds a locale for each archive, which takes longer than decoding a small record.
    // Without a header or objects an archive has no state, so the last one is used again.
    static std::unique_ptr<Stream>& spare() {
        thread_local std::unique_ptr<Stream> stream;
        return stream;
    }

    bool has(std::uint32_t count) { return count == 0 || buffer.in_avail() >= count; }

    std::stringbuf buffer{std::ios::in};
    boost::archive::binary_iarchive archive{buffer, archiveFlags};
};

ArchiveInput::ArchiveInput(std::string bytes) : stream_(std::move(Stream::spare())) {
    if (!stream_) stream_ = std::make_unique<Stream>();
    stream_->buffer.str(std::move(bytes));
}

ArchiveInput::~ArchiveInput() {
    stream_->buffer = std::stringbuf(std::ios::in);
    Stream::spare() = std::move(stream_);
}

std::optional<std::string> ArchiveInput::take() {
    std::uint32_t length = 0;
    if (!stream_->has(sizeof length)) return std::nullopt;
    stream_->archive >> length;
    if (!stream_->has(length)) return std::nullopt;
    std::string column(length, '\0');
    stream_->archive.load_binary(column.data(), column.size());
    return column;
}

}  // namespace pca
