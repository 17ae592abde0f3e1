// A preloaded library that stands in front of libc's getuid. RTLD_NEXT is resolved from the
// caller's return address, so a profiler that replaces those breaks it.
#include <dlfcn.h>

#include "truth.h"

ROUTINE static void beforeForwarding(void) {
    WORK();
}

uid_t getuid(void) {
    uid_t (*next)(void) = (uid_t(*)(void))dlsym(RTLD_NEXT, "getuid");
    EXPECT(next != NULL && next != getuid);
    beforeForwarding();
    puts("forwarded");
    return next();
}
