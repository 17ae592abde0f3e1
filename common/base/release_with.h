// Ownership of a C library's handles: `Owned<Elf, elf_end>`.
#pragma once

#include <memory>

namespace pca {

// Naming the release function in the type keeps a handle pointer-sized.
template <auto Release>
struct ReleaseWith {
    void operator()(auto* handle) const noexcept { Release(handle); }
};

template <class Handle, auto Release>
using Owned = std::unique_ptr<Handle, ReleaseWith<Release>>;

}  // namespace pca
