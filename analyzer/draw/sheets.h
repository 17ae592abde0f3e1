// The canvases of the three file formats.
#pragma once

#include <memory>

#include "analyzer/draw/canvas.h"

namespace pca {

// Cairo would turn the names into outlines, which nobody can search for.
std::unique_ptr<Sheet> svgSheet(const std::string& title);

// PNG and PDF need cairo, which needs X libraries. So that `pca` runs without those, and starts as
// quickly, these sheets are in a shared object that is loaded on demand. The caller owns the
// result.
extern "C" Sheet* pcaCairoSheet(bool isPdf, const char* title);

}  // namespace pca
