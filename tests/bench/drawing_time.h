// For the benchmarks that make and draw charts in their own process.
#pragma once

#include <chrono>
#include <functional>

#include "analyzer/draw/picture.h"
#include "analyzer/draw/sheets.h"

namespace pca::bench {

inline double secondsOf(const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

// Into SVG, which is slower than into the requests to an X server.
inline double secondsToDraw(Picture& picture, const Viewing& viewing) {
    return secondsOf([&] {
        const std::unique_ptr<Sheet> sheet = svgSheet("");
        picture.view(viewing);
        picture.layOut(*sheet, {0, 0, 1900, 1000});
        picture.draw(*sheet);
    });
}

}  // namespace pca::bench
