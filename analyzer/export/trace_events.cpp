#include "analyzer/export/trace_events.h"

#include <fmt/core.h>

#include <iterator>

namespace pca {
namespace {

std::string microseconds(std::uint64_t nanoseconds) {
    if (nanoseconds % 1000 == 0) return std::to_string(nanoseconds / 1000);
    return fmt::format("{}.{:03}", nanoseconds / 1000, nanoseconds % 1000);
}

}  // namespace

void TraceEvents::add(char phase, Track track, std::string_view name, std::string_view rest) {
    text_ += count_++ == 0 ? "\n" : ",\n";
    fmt::format_to(std::back_inserter(text_), R"({{"ph":"{}","pid":{},"tid":{},"name":{},{}}})",
                   phase, track.process, track.thread, name, rest);
}

void TraceEvents::nameProcess(std::int64_t process, std::string_view name) {
    add('M', {process, process}, R"("process_name")",
        fmt::format(R"("ts":0,"args":{{"name":{}}})", name));
}

void TraceEvents::nameThread(Track track, std::string_view name, std::int64_t order) {
    add('M', track, R"("thread_name")", fmt::format(R"("ts":0,"args":{{"name":{}}})", name));
    add('M', track, R"("thread_sort_index")",
        fmt::format(R"("ts":0,"args":{{"sort_index":{}}})", order));
}

void TraceEvents::addSpan(Track track, std::string_view category, std::string_view name,
                          std::uint64_t start, std::uint64_t duration, std::string_view arguments) {
    std::string rest = fmt::format(R"("cat":"{}","ts":{},"dur":{})", category, microseconds(start),
                                   microseconds(duration));
    if (!arguments.empty()) rest += fmt::format(R"(,"args":{{{}}})", arguments);
    add('X', track, name, rest);
}

void TraceEvents::addInstant(Track track, std::string_view name, std::uint64_t time) {
    add('i', track, name, fmt::format(R"("cat":"event","s":"g","ts":{})", microseconds(time)));
}

void TraceEvents::addLevel(Track track, std::string_view name, std::uint64_t time,
                           std::uint64_t level) {
    add('C', track, name,
        fmt::format(R"("ts":{},"args":{{"value":{}}})", microseconds(time), level));
}

std::string TraceEvents::finish() && {
    return std::move(text_) + "\n]}\n";
}

}  // namespace pca
