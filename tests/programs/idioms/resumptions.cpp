// The ways in which C++ gets to the middle of a routine, or to another than the one that it names.
#include <coroutine>
#include <exception>

#include "entries.h"

// NOLINTBEGIN(readability-identifier-naming): the language gives these names
struct Numbers {
    struct promise_type {
        long latest = 0;
        Numbers get_return_object() { return {Handle::from_promise(*this)}; }
        std::suspend_always initial_suspend() { return {}; }
        std::suspend_always final_suspend() noexcept { return {}; }
        std::suspend_always yield_value(long value) {
            latest = value;
            return {};
        }
        void return_void() {}
        void unhandled_exception() { latest = -1; }
    };
    using Handle = std::coroutine_handle<promise_type>;
    Handle handle;
};
// NOLINTEND(readability-identifier-naming)

struct Left {
    virtual long left() = 0;
};
struct Right {
    virtual long right(long value) = 0;
};
struct Both : Left, virtual Right {
    long left() override { return 1; }
    ROUTINE long right(long value) override {
        tell("count", "Both::right", 1);
        return value + sink;
    }
};

extern "C" {

ROUTINE long square(long value) {
    ENTERED();
    if (value == 5) throw std::exception();
    return value * value;
}

ROUTINE void cleansUp(const long* value) {
    ENTERED();
    sink = sink + *value;
}
}

Numbers squares(long count) {
    for (long value = 0; value < count; ++value) {
        co_yield square(value);
        co_yield value;
    }
}

extern "C" ROUTINE void drains(long count) {
    ENTERED();
    [[gnu::cleanup(cleansUp)]] long sum = 0;
    const Numbers::Handle handle = squares(count).handle;
    for (; !handle.done(); handle.resume()) sum += handle.promise().latest;
    printf("%ld\n", sum);
    handle.destroy();
    square(count);
}

void (*volatile drainer)(long) = drains;

int main() {
    ENTERED();
    Both both;
    Right* volatile hidden = &both;
    for (long count = 3; count < 8; ++count) {
        try {
            drainer(hidden->right(count) - sink);
        } catch (const std::exception&) {
            puts("thrown");
        }
    }
    return 0;
}
