// A library to load. Each build gives its one routine another name, at the same offset.
#include "truth.h"

ROUTINE static void pluginWork(double seconds) {
    SPIN(seconds);
}

ROUTINE void enterPlugin(double seconds) {
    pluginWork(seconds);
}
