// Each routine of these programs tells of its own entries, so that any build knows its counts.
#pragma once

#include "../truth.h"

#define ENTERED() tell("count", __func__, 1)

static volatile long sink;
