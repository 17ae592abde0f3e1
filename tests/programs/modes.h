// A program with several modes, each a routine that the first argument names:
// `MAIN_WITH_MODES(MODE(aborts), MODE(faults))`. Tests that take no samples may set BRIEF_PHASES.
#pragma once

#include "truth.h"

struct Mode {
    const char* name;
    void (*run)(void);
};

static char** arguments;  // all of main's; a mode's own start at 2

#define MODE(routine) \
    { #routine, routine }

#define MAIN_WITH_MODES(...)                                                    \
    int main(int argc, char** argv) {                                           \
        static const struct Mode modes[] = {__VA_ARGS__};                       \
        arguments = argv;                                                       \
        if (getenv("BRIEF_PHASES") != NULL) phase /= 10;                        \
        setvbuf(stdout, NULL, _IOLBF, 0);                                       \
        for (size_t i = 0; argc > 1 && i < sizeof modes / sizeof *modes; ++i) { \
            if (strcmp(argv[1], modes[i].name) != 0) continue;                  \
            modes[i].run();                                                     \
            printf("%s is done\n", argv[1]);                                    \
            return 0;                                                           \
        }                                                                       \
        fputs("no such mode\n", stderr);                                        \
        return 2;                                                               \
    }
