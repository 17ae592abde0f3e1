// The JSON of Chrome's trace events, as Perfetto and chrome://tracing read it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace pca {

struct Track {
    std::int64_t process = 0;
    std::int64_t thread = 0;
};

// Times are nanoseconds. Names are JSON strings, and `arguments` the members of an object.
class TraceEvents {
public:
    void nameProcess(std::int64_t process, std::string_view name);
    void nameThread(Track track, std::string_view name, std::int64_t order);
    void addSpan(Track track, std::string_view category, std::string_view name, std::uint64_t start,
                 std::uint64_t duration, std::string_view arguments = "");
    void addInstant(Track track, std::string_view name, std::uint64_t time);
    void addLevel(Track track, std::string_view name, std::uint64_t time, std::uint64_t level);

    std::size_t size() const { return count_; }
    std::string finish() &&;

private:
    void add(char phase, Track track, std::string_view name, std::string_view rest);

    std::string text_ = R"({"displayTimeUnit":"ms","traceEvents":[)";
    std::size_t count_ = 0;
};

}  // namespace pca
