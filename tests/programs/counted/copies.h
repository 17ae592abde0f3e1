#pragma once

extern volatile int sink;

// clang-format off
[[gnu::always_inline]] inline void inlinedEverywhere(int value)
{
    sink = sink + value;
}
// clang-format on

template <int factor>
[[gnu::noinline]] int scaled(int value) {
    sink = sink + value;
    return value * factor;
}
