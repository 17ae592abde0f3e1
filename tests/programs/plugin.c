// A library to load. Each build gives its one routine another name, at the same offset.
#include "truth.h"

ROUTINE static void PLUGIN_WORK(double seconds) {
    SPIN(seconds);
}

ROUTINE void enterPlugin(double seconds) {
    PLUGIN_WORK(seconds);
}
