#include "common/datafile/merge.h"

#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "common/base/counted.h"
#include "common/base/error.h"
#include "common/datafile/file_window.h"
#include "common/datafile/frame.h"
#include "common/datafile/reader.h"
#include "common/datafile/record_layout.h"
#include "common/datafile/writer.h"

namespace pca {
namespace {

using Owner = std::uint64_t;
// How often each frame of one owner occurs, by its header, which has the payload's checksum.
using Occurrences = std::map<std::string, std::size_t>;

std::string headerOf(const std::string& frame) {
    return frame.substr(0, sizeof(FrameHeader));
}

class FrameSource {
public:
    explicit FrameSource(const std::string& path)
        : reader_(path), file_(Descriptor::open(path, O_RDONLY)), frames_(reader_.frames()) {
        frames_.insert(frames_.end(), reader_.laterFrames().begin(), reader_.laterFrames().end());
        std::ranges::sort(frames_, {}, &FrameEntry::offset);
        for (const FrameEntry& frame : reader_.frames()) {
            if (frame.kind != FrameKind::runEdit) continue;
            const std::optional<RunEdit> edit = reader_.read<RunEdit>(frame);
            if (edit) removed_[frame.owner] = edit->removed;
        }
    }

    const DatafileReader& reader() const { return reader_; }
    const std::vector<FrameEntry>& frames() const { return frames_; }
    bool isRemoved(Owner run) const { return removed_.contains(run) && removed_.at(run); }

    // Empty if it is damaged.
    std::string bytesOf(const FrameEntry& frame) const {
        try {
            const auto header = parseFrameHeader(readAt(file_, frame.offset, sizeof(FrameHeader)));
            if (!header) return "";
            std::string bytes = readAt(file_, frame.offset, frameSize(*header));
            const bool isWhole =
                bytes.size() == frameSize(*header) &&
                checksum(std::string_view(bytes).substr(
                    sizeof(FrameHeader), header->payloadLength)) == header->payloadChecksum;
            return isWhole ? bytes : "";
        } catch (const Error&) {
            return "";
        }
    }

private:
    DatafileReader reader_;
    Descriptor file_;
    std::vector<FrameEntry> frames_;  // those of later kinds too
    std::map<Owner, bool> removed_;
};

class Merger {
public:
    explicit Merger(const std::string& output) : writer_(output) {
        if (!std::filesystem::exists(output)) return;
        for (const FrameEntry& frame : before_.emplace(output).frames()) {
            unread_[frame.owner].push_back(frame);
        }
    }

    void add(const std::string& path, const FrameSource& input) {
        std::map<Owner, Occurrences> seen;
        std::set<Owner> harmed;
        std::size_t lostFrames = 0;
        auto damage = input.reader().damage().begin();
        std::size_t gaps = 0;  // stretches of damage so far; any run under way may have lost by one
        std::map<Owner, std::size_t> gapsAtStart;

        for (const FrameEntry& frame : input.frames()) {
            for (; damage != input.reader().damage().end() && damage->offset < frame.offset;
                 ++damage) {
                if (damage->run) harmed.insert(static_cast<Owner>(*damage->run));
                ++gaps;
            }
            const KindFacts facts = factsOf(frame.kind);
            const bool isDefinition = facts.version != 0 && !facts.ownedByRun;
            if (input.isRemoved(frame.owner) || (before_ && before_->isRemoved(frame.owner)))
                continue;
            if (facts.ownedByRun) countRun(frame.owner);

            std::string bytes = input.bytesOf(frame);
            if (bytes.empty()) ++lostFrames;
            if (bytes.empty() || gapsAtStart.try_emplace(frame.owner, gaps).first->second < gaps) {
                harmed.insert(frame.owner);
            }
            if (bytes.empty()) continue;
            Occurrences& held = heldOf(frame.owner);
            if (frame.kind == FrameKind::runEnd && harmed.contains(frame.owner) &&
                held[headerOf(bytes)] == 0) {
                bytes = asSalvaged(input, frame, std::move(bytes));
            }
            // A run may have equal frames, but one that starts again is a copy, as `cat` makes.
            if (frame.kind == FrameKind::runStart || isDefinition) seen.erase(frame.owner);
            if (std::size_t& count = held[headerOf(bytes)];
                ++seen[frame.owner][headerOf(bytes)] > count) {
                writer_.appendCopy(frame.kind, frame.owner, std::move(bytes));
                ++count;
            }
        }
        if (const std::size_t places = lostFrames + input.reader().damage().size(); places > 0) {
            result.warnings.push_back(
                fmt::format("{} is damaged or cut short in {}; the rest was salvaged, and runs "
                            "that may have lost data are partial",
                            path, counted(places, "place")));
        }
    }

    MergeResult result;

private:
    void countRun(Owner run) {
        if (runs_.insert(run).second) ++(heldOf(run).empty() ? result.runsAdded : result.runsKnown);
    }

    // A damaged frame of the output counts as missing, so a good copy takes its place.
    Occurrences& heldOf(Owner owner) {
        Occurrences& held = held_[owner];
        if (const auto frames = unread_.extract(owner)) {
            for (const FrameEntry& frame : frames.mapped())
                ++held[headerOf(before_->bytesOf(frame))];
        }
        return held;
    }

    // The damage stays behind, so the run's end must tell of it.
    static std::string asSalvaged(const FrameSource& input, const FrameEntry& frame,
                                  std::string bytes) {
        std::optional<RunEnd> end = input.reader().read<RunEnd>(frame);
        if (!end) return bytes;
        end->partialReason = "it was merged from a damaged datafile, and may have lost data there";
        return makeFrame(frame.kind, factsOf(frame.kind).version, frame.owner, encodeRecord(*end));
    }

    DatafileWriter writer_;
    std::optional<FrameSource> before_;  // the output as it was
    std::map<Owner, std::vector<FrameEntry>> unread_;
    std::map<Owner, Occurrences> held_;
    std::set<Owner> runs_;
};

}  // namespace

MergeResult mergeDatafiles(const std::vector<std::string>& inputs, const std::string& output) {
    // Two merges at once would both find a run missing.
    const Descriptor turn = lockDirectoryOf(output);
    Merger merger(output);
    for (const std::string& path : inputs) {
        std::error_code failure;
        if (std::filesystem::equivalent(path, output, failure)) continue;
        std::optional<FrameSource> input;
        try {
            input.emplace(path);
        } catch (const Error& error) {
            merger.result.unreadable.emplace_back(error.what());
            continue;
        }
        merger.add(path, *input);
    }
    return std::move(merger.result);
}

}  // namespace pca
