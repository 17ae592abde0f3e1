#include "analyzer/import/otf2_definitions.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <functional>
#include <utility>

#include "common/base/error.h"
#include "common/base/release_with.h"

namespace pca {
namespace {

// Those after the first only follow from it.
std::string& firstMessage() {
    static std::string message;
    return message;
}

// Some writers define a thing before what it refers to, so references are followed at the end.
struct Gathering : Otf2Listener {
    RegionStacks* stacks = nullptr;
    TraceDefinitions all;
    std::vector<std::function<void()>> later;
    std::vector<OTF2_LocationRef> world;
    std::unordered_map<std::uint32_t, std::pair<OTF2_StringRef, std::uint32_t>> sourceLines;

    const TraceDefinitions::Group* group(OTF2_GroupRef id) const {
        const auto found = all.groups.find(id);
        return found == all.groups.end() ? nullptr : &found->second;
    }
};

OTF2_CallbackCode now(void* data, const auto& work) {
    auto& gathering = *static_cast<Gathering*>(data);
    return gathering.guard([&] { work(gathering); });
}

OTF2_CallbackCode later(void* data, const auto& work) {
    return now(data,
               [&](Gathering& into) { into.later.emplace_back([work, &into] { work(into); }); });
}

void listenToPlaces(OTF2_GlobalDefReaderCallbacks* callbacks) {
    OTF2_GlobalDefReaderCallbacks_SetRegionCallback(
        callbacks, [](void* data, auto id, auto name, auto symbol, auto, auto, auto paradigm, auto,
                      auto file, auto line, auto) {
            return later(data, [=](Gathering& into) {
                into.all.regions[id] = into.stacks->addRegion(
                    {into.all.text(name), into.all.text(symbol), into.all.text(file),
                     line == OTF2_UNDEFINED_UINT32 ? 0 : line, paradigm == OTF2_PARADIGM_MPI});
            });
        });
    OTF2_GlobalDefReaderCallbacks_SetSourceCodeLocationCallback(
        callbacks, [](void* data, auto id, auto file, auto line) {
            return now(data, [&](Gathering& into) { into.sourceLines[id] = {file, line}; });
        });
    OTF2_GlobalDefReaderCallbacks_SetCallingContextCallback(
        callbacks, [](void* data, auto id, auto region, auto where, auto caller) {
            return later(data, [=](Gathering& into) {
                const auto [file, line] = into.sourceLines[where];
                into.all.contexts[id] = {region, caller, line > 0 ? into.all.text(file) : "", line};
            });
        });
}

void listenToMembers(OTF2_GlobalDefReaderCallbacks* callbacks) {
    OTF2_GlobalDefReaderCallbacks_SetLocationGroupCallback(
        callbacks, [](void* data, auto id, auto name, auto...) {
            return later(
                data, [=](Gathering& into) { into.all.processes[id].name = into.all.text(name); });
        });
    OTF2_GlobalDefReaderCallbacks_SetLocationCallback(
        callbacks, [](void* data, auto id, auto name, auto type, auto events, auto process) {
            return later(data, [=](Gathering& into) {
                if (type == OTF2_LOCATION_TYPE_METRIC) return;
                into.all.processes[process].locations.push_back({id, into.all.text(name), events});
            });
        });
    OTF2_GlobalDefReaderCallbacks_SetGroupCallback(
        callbacks, [](void* data, auto id, auto, auto type, auto paradigm, auto flags, auto count,
                      auto first) {
            return now(data, [&](Gathering& into) {
                if (paradigm != OTF2_PARADIGM_MPI) return;
                if (type == OTF2_GROUP_TYPE_COMM_LOCATIONS) {
                    into.world.assign(first, first + count);
                    into.all.groups.try_emplace(
                        id, TraceDefinitions::Group{false, true, {first, first + count}});
                } else {
                    into.all.groups[id] = {type == OTF2_GROUP_TYPE_COMM_SELF,
                                           (flags & OTF2_GROUP_FLAG_GLOBAL_MEMBERS) != 0,
                                           {first, first + count}};
                }
            });
        });
    OTF2_GlobalDefReaderCallbacks_SetCommCallback(
        callbacks, [](void* data, auto id, auto name, auto group, auto...) {
            return later(data, [=](Gathering& into) {
                into.all.communicators[id] = {into.all.text(name), into.group(group)};
            });
        });
    OTF2_GlobalDefReaderCallbacks_SetInterCommCallback(
        callbacks, [](void* data, auto id, auto name, auto group, auto other, auto...) {
            return later(data, [=](Gathering& into) {
                into.all.communicators[id] = {into.all.text(name), into.group(group),
                                              into.group(other)};
            });
        });
}

// MPI's group of locations lists one of each rank, in order. Without it, processes are numbered.
void giveRanks(Gathering& gathering) {
    auto& processes = gathering.all.processes;
    std::erase_if(processes, [](const auto& entry) { return entry.second.locations.empty(); });
    std::unordered_map<OTF2_LocationRef, std::uint32_t> rankOf;
    for (std::uint32_t i = 0; i < gathering.world.size(); ++i) rankOf[gathering.world[i]] = i;
    std::uint32_t number = 0;
    for (auto& [id, process] : processes) {
        if (rankOf.empty()) process.rank = number++;
        for (const TraceDefinitions::Location& location : process.locations) {
            if (rankOf.contains(location.id)) process.rank = rankOf[location.id];
        }
    }
}

}  // namespace

void keepOtf2Messages() {
    const OTF2_ErrorCallback keep = [](void*, const char*, std::uint64_t, const char*,
                                       OTF2_ErrorCode code, const char* format, va_list values) {
        if (code < OTF2_SUCCESS || !firstMessage().empty()) return code;
        std::array<char, 1024> text{};
        if (format != nullptr) std::vsnprintf(text.data(), text.size(), format, values);
        firstMessage() = fmt::format("{} ({})", OTF2_Error_GetDescription(code), text.data());
        return code;
    };
    OTF2_Error_RegisterCallback(keep, nullptr);
}

void requireSuccess(OTF2_ErrorCode code, const std::string& activity) {
    const std::string message = std::exchange(firstMessage(), {});
    if (code == OTF2_SUCCESS) return;
    throw Error(fmt::format("{} is missing, cut short or damaged: {}", activity,
                            message.empty() ? OTF2_Error_GetDescription(code) : message));
}

std::string TraceDefinitions::text(OTF2_StringRef string) const {
    constexpr std::size_t longest = 2048;
    const auto found = strings.find(string);
    return found == strings.end() ? "" : found->second.substr(0, longest);
}

TraceDefinitions readDefinitions(OTF2_Reader* reader, RegionStacks& stacks) {
    const Owned<OTF2_GlobalDefReaderCallbacks, OTF2_GlobalDefReaderCallbacks_Delete> callbacks(
        OTF2_GlobalDefReaderCallbacks_New());
    OTF2_GlobalDefReaderCallbacks_SetClockPropertiesCallback(
        callbacks.get(), [](void* data, auto resolution, auto first, auto, auto date) {
            return now(data, [&](Gathering& into) {
                into.all.ticksInSecond = resolution;
                into.all.firstTick = first;
                if (date != OTF2_UNDEFINED_TIMESTAMP)
                    into.all.unixTime = static_cast<std::int64_t>(date / 1'000'000'000);
            });
        });
    OTF2_GlobalDefReaderCallbacks_SetStringCallback(
        callbacks.get(), [](void* data, auto id, auto text) {
            return now(data, [&](Gathering& into) { into.all.strings[id] = text; });
        });
    listenToPlaces(callbacks.get());
    listenToMembers(callbacks.get());

    const std::string what = "its file of definitions";
    OTF2_GlobalDefReader* definitions = OTF2_Reader_GetGlobalDefReader(reader);
    requireSuccess(definitions != nullptr ? OTF2_SUCCESS : OTF2_ERROR_INVALID, what);
    Gathering gathering;
    gathering.stacks = &stacks;
    OTF2_Reader_RegisterGlobalDefCallbacks(reader, definitions, callbacks.get(), &gathering);
    std::uint64_t count = 0;
    std::uint64_t declared = 0;
    const OTF2_ErrorCode code = OTF2_Reader_ReadAllGlobalDefinitions(reader, definitions, &count);
    gathering.rethrow();
    requireSuccess(code, what);
    OTF2_Reader_GetNumberOfGlobalDefinitions(reader, &declared);
    if (count < declared)
        throw Error(fmt::format("{} is cut short: it has {} of {}", what, count, declared));
    OTF2_Reader_CloseGlobalDefReader(reader, definitions);

    for (const auto& work : gathering.later) work();
    giveRanks(gathering);
    if (gathering.all.ticksInSecond == 0) throw Error("it does not say how fast its clock ticks");
    if (gathering.all.processes.empty()) throw Error("it has no processes or threads");
    return std::move(gathering.all);
}

}  // namespace pca
