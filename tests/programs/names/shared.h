#pragma once

extern volatile int sink;

int fromOtherUnit(int count);

static inline void shared(int count) {  // @shared
    sink = count + 11;
}
