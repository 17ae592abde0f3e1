#include "analyzer/import/import.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>

#include <algorithm>
#include <filesystem>

#include "analyzer/import/cube_import.h"
#include "analyzer/model/progress.h"
#include "common/base/captured_process.h"
#include "common/base/error.h"
#include "common/base/installation.h"
#include "common/datafile/file_window.h"
#include "common/datafile/frame.h"
#include "common/datafile/record_layout.h"
#include "common/datafile/writer.h"

namespace pca {
namespace {

namespace fs = std::filesystem;

#ifdef PCA_WITHOUT_OTF2
constexpr bool readsTraces = false;
#else
constexpr bool readsTraces = true;
#endif

// A trace has all that a profile has, and times too.
fs::path measurementIn(const fs::path& directory) {
    std::error_code failure;
    std::vector<fs::path> traces;
    std::vector<fs::path> profiles;
    for (const fs::path& file : fs::directory_iterator(directory, failure)) {
        const std::string name = file.filename();
        if (name.ends_with(".otf2")) traces.push_back(file);
        if (name.ends_with(".cubex") || name.ends_with(".cubex.gz")) profiles.push_back(file);
    }
    if (failure) throw Error(failure.message());
    const auto& found = profiles.empty() || (readsTraces && !traces.empty()) ? traces : profiles;
    if (found.empty()) throw Error("this directory has no .cubex profile and no .otf2 trace");
    if (found.size() == 1) return found.front();
    for (const fs::path& file : found) {
        if (file.filename() == "traces.otf2" || file.filename() == "profile.cubex") return file;
    }
    throw Error(fmt::format("this directory has {} measurements; name one, such as {}",
                            found.size(), std::ranges::min(found).string()));
}

bool isTrace(const fs::path& file) {
    std::error_code failure;
    if (!fs::is_regular_file(file, failure))
        throw Error(failure ? failure.message() : "it is no regular file");
    const Descriptor opened = Descriptor::tryOpen(file, O_RDONLY);
    if (!opened) throw Error(std::generic_category().message(errno));
    const std::string start = readAt(opened, 0, fileHeaderSize);
    if (start.empty()) throw Error("it is empty");
    if (parseFileVersion(start)) throw Error("it is a datafile already; pca merge joins those");
    const bool hasMagic = start.find("OTF2") == 2;
    if (hasMagic && file.extension() != ".otf2")
        throw Error("it is an OTF2 anchor file, whose name must end in .otf2");
    if (!hasMagic && file.extension() == ".otf2")
        throw Error("it is not the anchor file of an OTF2 trace");
    return hasMagic;
}

std::string framesFromTraceReader(const Origin& origin) {
    if (!readsTraces) {
        throw Error(
            "this PCA was built without libotf2, so it reads no traces; install that (on Debian, "
            "libotf2-trace-dev) and build PCA again");
    }
    CapturedProcess reader({{libraryFile("pca-otf2"), origin.path, origin.name, origin.comment}});
    constexpr int milliseconds = 100;
    pollfd ending{reader.descriptor(), POLLIN, 0};
    while (ending.fd >= 0 && poll(&ending, 1, milliseconds) == 0) Progress::step(0, 1);
    return reader.output();
}

template <class Record>
Record recordIn(const FrameHeader& header, std::string_view frame) {
    const std::string_view payload = frame.substr(sizeof header, header.payloadLength);
    return decodeRecord<Record>(unpackArchive(header, payload).value()).value();
}

void appendFrames(std::string_view frames, DatafileWriter& writer, ImportResult& result) {
    while (const std::optional<FrameHeader> header = parseFrameHeader(frames)) {
        const std::string_view frame = frames.substr(0, frameSize(*header));
        frames.remove_prefix(frame.size());
        writer.appendCopy(header->kind, header->owner, std::string(frame));
        if (header->kind == FrameKind::runStart) {
            result.queries = recordIn<RunStart>(*header, frame).queries;
        } else if (header->kind == FrameKind::roster) {
            const auto roster = recordIn<Roster>(*header, frame);
            result.processes += roster.processes.size();
            result.threads += roster.threads.size();
            std::ranges::copy(roster.omissions, std::back_inserter(result.omissions));
        }
    }
}

}  // namespace

// Score-P gives the same names to the files of every experiment.
std::string experimentName(const std::string& path) {
    const fs::path file = path;
    const std::string stem = (file.extension() == ".gz" ? file.stem() : file).stem();
    if (stem != "profile" && stem != "traces") return stem;
    return fs::absolute(file).lexically_normal().parent_path().filename();
}

ImportResult importMeasurement(const ImportRequest& request) {
    DatafileWriter writer(request.output);
    ImportResult result;
    result.source = withContext("cannot import " + request.path, [&] {
        std::error_code failure;
        const fs::file_status status = fs::status(request.path, failure);
        if (failure) throw Error(failure.message());
        return fs::is_directory(status) ? measurementIn(request.path).string() : request.path;
    });
    const Origin origin{result.source,
                        request.name.empty() ? experimentName(result.source) : request.name,
                        request.comment};
    const std::string frames = withContext("cannot import " + result.source, [&] {
        return isTrace(origin.path) ? framesFromTraceReader(origin) : framesOfProfile(origin);
    });
    Progress::step(1, 1);
    appendFrames(frames, writer, result);
    return result;
}

}  // namespace pca
