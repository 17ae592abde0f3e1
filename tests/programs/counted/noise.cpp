// Every decision goes both ways and every line runs, but for one handler. Whatever else a report
// misses is the compiler's own.
#include <cstdarg>
#include <cstdio>
#include <stdexcept>
#include <string>

struct Pair {
    std::string first;
    std::string second;
};

struct Named {
    virtual const char* name() const { return "named"; }
};
struct Sized {
    virtual int size() const = 0;
};
struct Both : Named, Sized {
    int size() const override { return 2; }
};

static const std::string greeting(40, 'g');

[[gnu::noinline]] std::size_t withLocal(bool wanted) {
    if (wanted) {
        const std::string text = greeting + "!";
        std::puts(text.c_str());
    }
    return greeting.size();
}

[[gnu::noinline]] std::string returnsItsLocal(bool longer) {
    std::string text(40, 't');
    if (longer) {
        text += "?";
    }
    return text;
}

[[gnu::noinline]] std::size_t leavesScopeEarly(bool early) {
    {
        const Pair pair{greeting, greeting};
        if (early) {
            return pair.first.size();
        }
        std::puts(pair.second.c_str());
    }
    static const std::string once = greeting + ".";
    return once.size();
}

[[gnu::noinline]] void prints(const char* format, ...) {
    char buffer[80];
    std::va_list rest;
    va_start(rest, format);
    std::vsnprintf(buffer, sizeof buffer, format, rest);
    va_end(rest);
    std::puts(buffer);
}

[[gnu::noinline]] void mayThrow(bool throws) {
    const std::string text = greeting;
    if (throws) {
        throw std::runtime_error(text);
    }
}

// clang-format off
[[gnu::noinline]] void catches(bool throws) {
    try {
        mayThrow(throws);
    } catch (const std::runtime_error& error) { std::puts(error.what()); }
    catch (int) { std::puts("a number"); }  // never
}
// clang-format on

[[gnu::noinline]] void tryAll(bool way) {
    prints("%zu %zu", withLocal(way), returnsItsLocal(way).size());
    prints("%zu", leavesScopeEarly(way));
    catches(way);
}

int main(int argc, char** /*argv*/) {
    tryAll(argc == 1);
    tryAll(argc != 1);
    Both both;
    const Both* volatile hidden = &both;
    prints("%s %d", hidden->name(), hidden->size());
    return 0;
}
