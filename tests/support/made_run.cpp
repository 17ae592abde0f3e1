#include "tests/support/made_run.h"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <sstream>
#include <utility>

#include "common/datafile/content_hash.h"
#include "common/datafile/names_builder.h"
#include "common/datafile/writer.h"
#include "tests/support/made_text.h"

namespace pca::test {
namespace {

Microseconds microseconds(const std::string& milliseconds) {
    return std::llround(std::stod(milliseconds) * 1000);
}

class LineReader {
public:
    explicit LineReader(MadeRun& run) : run_(run) {}

    void read(std::string line) {
        Settings settings = takeSettings(
            line, {{"state", "user"}, {"service", std::to_string(noService)}, {"thread", "1"}});
        const Microseconds duration = microseconds(line);
        ThreadInfo& thread = threadNumbered(std::stoul(settings["thread"]));
        const Microseconds start =
            settings.contains("at") ? microseconds(settings["at"]) : thread.end;
        thread.start = thread.end == 0 ? start : std::min(thread.start, start);
        thread.end = std::max(thread.end, start + duration);
        run_.end.wallTime = std::max(run_.end.wallTime, thread.end);

        static const std::map<std::string, ThreadState> states{{"user", ThreadState::user},
                                                               {"system", ThreadState::system},
                                                               {"waiting", ThreadState::waiting},
                                                               {"blocked", ThreadState::blocked}};
        TimeSlices& slices = run_.slices;
        slices.thread.push_back(thread.id);
        slices.end.push_back(start + duration);
        slices.duration.push_back(duration);
        slices.stack.push_back(stackOf(line.substr(line.find(' ') + 1)));
        slices.state.push_back(states.at(settings["state"]));
        slices.service.push_back(std::stoul(settings["service"]));
        slices.samples.push_back(settings.contains("samples") ? std::stoul(settings["samples"])
                                                              : (duration + 9999) / 10000);
    }

    void finish() {
        for (const ImageUse& image : run_.roster.images) {
            run_.names[image.key] = names_[image.id].names();
        }
    }

private:
    using Code = std::pair<std::uint32_t, FileAddress>;  // an image and an address in it

    ThreadInfo& threadNumbered(std::uint32_t id) {
        std::vector<ThreadInfo>& threads = run_.roster.threads;
        const auto found = std::ranges::find(threads, id, &ThreadInfo::id);
        if (found != threads.end()) return *found;
        return threads.emplace_back(
            ThreadInfo{id, 1, static_cast<std::int32_t>(100 + id), "t" + std::to_string(id)});
    }

    // Each run has builds of its own, as if the program had been rebuilt.
    std::uint32_t imageAt(const std::string& path) {
        std::vector<ImageUse>& images = run_.roster.images;
        const auto found = std::ranges::find(images, path, &ImageUse::path);
        if (found != images.end()) return found->id;
        const std::uint32_t id = images.size() + 1;
        const ImageKey key{static_cast<std::uint64_t>(run_.id) * 1000 + id};
        images.push_back({id, key, path, "", true, !path.starts_with("/lib"), id == 1});
        return id;
    }

    // Of a frame and those that are inlined into it.
    Code codeOf(const std::vector<std::string>& texts) {
        static const std::map<std::string, Marker> markers{{"<cut>", Marker::cutShort},
                                                           {"<unsampled>", Marker::unsampled},
                                                           {"<unknown>", Marker::unknownCode},
                                                           {"<exit>", Marker::processExit},
                                                           {"<omitted>", Marker::omittedFrames}};
        if (const auto marker = markers.find(texts.front()); marker != markers.end()) {
            return {markerImage, static_cast<FileAddress>(marker->second)};
        }
        if (const auto known = codes_.find(texts); known != codes_.end()) return known->second;
        const Code code{imageAt(parseFrame(texts.front()).image), FileAddress{codes_.size()}};
        NamesBuilder& names = names_[code.first];
        names.addAddress(code.second);
        for (const std::string& text : std::views::reverse(texts)) {
            MadeFrame frame = parseFrame(text);
            if (frame.routine.name == "?") continue;
            if (!frame.module.empty()) frame.routine.module = names.addModule({frame.module});
            names.addFrame(names.addRoutine(frame.routine), frame.routine.module, frame.line);
        }
        return codes_[texts] = code;
    }

    StackId stackOf(const std::string& text) {
        if (text == "-") return 0;
        std::vector<std::vector<std::string>> frames;
        std::istringstream parts(text);
        for (std::string part; std::getline(parts, part, ';');) {
            if (!part.starts_with('+')) frames.emplace_back();
            frames.back().push_back(part.substr(part.starts_with('+') ? 1 : 0));
        }
        StackId stack = 0;
        for (const std::vector<std::string>& frame : frames) {
            const Code code = codeOf(frame);
            const auto [node, isNew] = nodes_.try_emplace({stack, code}, nodes_.size() + 1);
            if (isNew) {
                run_.stacks.parent.push_back(stack);
                run_.stacks.image.push_back(code.first);
                run_.stacks.address.push_back(code.second);
            }
            stack = node->second;
        }
        return stack;
    }

    MadeRun& run_;
    std::map<std::uint32_t, NamesBuilder> names_;  // by image
    std::map<std::vector<std::string>, Code> codes_;
    std::map<std::pair<StackId, Code>, StackId> nodes_;
};

}  // namespace

MadeRun::MadeRun(const std::vector<std::string>& lines) {
    static std::uint64_t made = 0;
    id = RunId{++made};
    start.command = {"/bin/prog"};
    start.queries = {"cpu", "elapsed"};
    start.cpuInterval = start.elapsedInterval = 10'000;
    roster.processes = {{1, 0, 101, "prog"}};
    end.exitCode = 0;
    LineReader reader(*this);
    for (const std::string& line : lines) reader.read(line);
    reader.finish();
}

MadeRun MadeRun::ofCalls(const std::vector<std::string>& lines) {
    MadeRun run(lines);
    run.start.queries = {"calls"};
    const TimeSlices slices = std::exchange(run.slices, {});
    const Stacks& stacks = run.stacks;
    run.calls = {1, run.end.wallTime, {}, {}, {}};
    for (std::size_t i = 0; i < slices.stack.size(); ++i) {
        StackId callee = slices.stack[i];
        run.calls.caller.push_back(stacks.parent[callee - 1]);
        for (StackId outer = callee; outer != 0; outer = stacks.parent[outer - 1]) {
            if (stacks.address[outer - 1] == stacks.address[callee - 1]) callee = outer;
        }
        run.calls.stack.push_back(callee);
        run.calls.count.push_back(slices.duration[i] / 1000);
    }
    return run;
}

void MadeRun::builtFrom(const std::string& module, const std::string& text, bool keep) {
    const auto note = [&](std::vector<ModuleName>& modules) {
        for (ModuleName& name : modules) {
            if (name.path == module) name.hash = hashContent(text);
        }
    };
    for (auto& [image, record] : names) note(record.modules);
    for (auto& [code, record] : maps) note(record.modules);
    if (keep) keptTexts.push_back(text);
}

void MadeRun::appendTo(const std::string& path) const {
    DatafileWriter writer(path);
    if (hasStart) writer.append(id, start);
    writer.append(id, roster);
    for (const auto& [image, record] : names) writer.append(image, record);
    for (const std::string& text : keptTexts) writer.append(hashContent(text), SourceText{text});
    writer.append(id, stacks);
    writer.append(id, slices);
    for (const auto& [code, record] : maps) writer.append(code, record);
    for (const Probes& record : probes) writer.append(id, record);
    for (const Counts& record : counts) writer.append(id, record);
    if (!calls.count.empty()) writer.append(id, calls);
    if (!events.time.empty()) writer.append(id, events);
    if (hasEnd) writer.append(id, end);
}

}  // namespace pca::test
