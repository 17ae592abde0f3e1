// The other side of plugin.c.
#pragma once

#include <dlfcn.h>

#include "truth.h"

// Loads the library, computes in it, and unloads it.
ROUTINE static void visitPlugin(const char* path, double seconds) {
    void* library = dlopen(path, RTLD_NOW);
    EXPECT(library != NULL);
    ((void (*)(double))dlsym(library, "enterPlugin"))(seconds);
    EXPECT(dlclose(library) == 0);
}
