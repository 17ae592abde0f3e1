#include "collector/record/names/code_keeper.h"

#include <fmt/core.h>

#include <cstring>

#include "collector/patch/flow_graph.h"
#include "collector/record/names/code_map.h"
#include "common/datafile/content_hash.h"
#include "common/datafile/frame.h"
#include "common/datafile/record_layout.h"
#include "common/datafile/record_parts.h"

namespace pca {
namespace {

// Finished frames, since compressing them takes longer than a short run. Each follows the address
// by which StoredCode knows it.
std::string makeFrames(CodeKey key, const std::shared_ptr<const ElfFile>& file,
                       const NamingOptions& options) {
    CodeMap map = buildCodeMap(file, options);
    if (file->changed()) return {};  // no map is better than a wrong one
    for (ModuleName& module : map.modules) module.hash = hashOfSource(module.path, *file);
    std::string frames;
    forEachPart(map, PartVisitor<CodeMap>([&](const CodeMap& part) {
                    const FileAddress label = StoredCode::labelOf(part);
                    frames.append(reinterpret_cast<const char*>(&label), sizeof label);
                    frames += makeFrame(FrameKind::codeMap, factsOf(FrameKind::codeMap).version,
                                        static_cast<std::uint64_t>(key), encodeRecord(part));
                }));
    return frames;
}

void forEachFrame(std::string_view frames, auto&& visit) {
    for (FileAddress label{}; frames.size() > sizeof label;) {
        std::memcpy(&label, frames.data(), sizeof label);
        frames.remove_prefix(sizeof label);
        const std::optional<FrameHeader> header = parseFrameHeader(frames);
        if (!header) return;
        const std::string_view frame = frames.substr(0, frameSize(*header));
        visit(label, frame);
        frames.remove_prefix(frame.size());
    }
}

}  // namespace

CodeKeeper::CodeKeeper(DatafileWriter& writer, NamingOptions options)
    : writer_(writer),
      options_(std::move(options)),
      definitions_(writer.path()),
      sources_(writer, definitions_) {}

CodeKey CodeKeeper::store(const ImageUse& image, const std::shared_ptr<const ElfFile>& file) {
    const std::string purpose =
        fmt::format("code map {} {} {}", static_cast<std::uint64_t>(image.key), flowGraphVersion,
                    codeMapVersion);
    const auto key = static_cast<CodeKey>(hashContent(purpose));
    if (stored_.contains(key)) return key;

    const MappedReading reading;
    const std::string frames =
        cache_.get(*file, purpose, [&] { return makeFrames(key, file, options_); });
    file->releasePages();
    if (frames.empty()) return key;  // a sound copy of the file may yet come

    const StoredCode stored = definitions_.codeOf(key);
    forEachFrame(frames, [&](FileAddress label, std::string_view frame) {
        if (stored.labels.contains(label)) return;
        writer_.appendFrame(FrameKind::codeMap, static_cast<std::uint64_t>(key),
                            std::string(frame));
    });
    stored_.insert(key);
    if (options_.keepSource) {
        definitions_.forget();
        sources_.keep(definitions_.codeOf(key).modules);
    }
    return key;
}

}  // namespace pca
