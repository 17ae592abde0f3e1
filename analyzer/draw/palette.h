// The colours of pictures. They are few, so that an 8-bit display has room for them, and what must
// be told apart differs in blue against orange or in lightness, never in red against green.
#pragma once

#include <array>

#include "analyzer/draw/canvas.h"

namespace pca::palette {

inline constexpr Colour text{0x1f242b};
inline constexpr Colour faintText{0x5d6672};
inline constexpr Colour paper{0xffffff};
inline constexpr Colour stripe{0xf7f8fa};
inline constexpr Colour heading{0xf0f2f5};
inline constexpr Colour lightRule{0xe6e7ea};
inline constexpr Colour backdrop{0xd5d9df};
inline constexpr Colour muted{0xc3c9d1};
inline constexpr Colour rule{0x9aa1ab};
inline constexpr Colour selection{0xd9e7f7};
inline constexpr Colour bar{0x4278b3};
inline constexpr Colour hot{0xe08a2e};
inline constexpr Colour uncovered{0xfbd5ad};
inline constexpr Colour partlyCovered{0xfdf3bf};
inline constexpr Colour event{0x6b3fa0};
inline constexpr Colour match{0xd3aef5};

inline constexpr std::array ownFrames{Colour{0xf9c873}, Colour{0xf7b760}, Colour{0xf5a65b},
                                      Colour{0xfbd68a}, Colour{0xf6b07a}};
inline constexpr std::array libraryFrames{Colour{0xb5d0ec}, Colour{0xa3c4e6}, Colour{0xc5dbf1}};

// From a slight change to a great one.
inline constexpr std::array more{uncovered, ownFrames[4], Colour{0xee8f3c}};
inline constexpr std::array less{libraryFrames[2], libraryFrames[1], Colour{0x6ea3d8}};

// From little to much.
inline constexpr std::array scale{selection,        libraryFrames[2], libraryFrames[1],
                                  Colour{0x85b0dc}, Colour{0x6094ca}, bar,
                                  Colour{0x2c5d96}, Colour{0x1a3f6f}};

// For things without an order. The last is for all the others.
inline constexpr std::array kinds{
    bar, hot, Colour{0x8fcbef}, Colour{0x1a3f6f}, Colour{0xf2d857}, Colour{0x9a6fc4}, muted};

// Light enough for the lines of messages to show on them.
inline constexpr std::array functions{hot, Colour{0x6094ca}, Colour{0xf2d857}, Colour{0x9a6fc4},
                                      Colour{0x3fa796}};

}  // namespace pca::palette
