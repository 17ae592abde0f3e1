// Ownership of a file descriptor. All of PCA's are close-on-exec, so no program inherits one.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace pca {

class Descriptor {
public:
    Descriptor() = default;
    explicit Descriptor(int number) : number_(number) {}
    Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }
    ~Descriptor();

    // Not open on failure, with the cause in errno.
    static Descriptor tryOpen(const std::string& path, int flags);
    // Throws Error, "path: cause".
    static Descriptor open(const std::string& path, int flags);

    explicit operator bool() const { return number_ >= 0; }
    int get() const { return number_; }

    // Both throw Error with the bare cause.
    std::string readAll() const;
    void writeAll(std::string_view bytes) const;

private:
    int number_ = -1;
};

// Makes those who change a file take turns, also if it is yet to be made or will be replaced.
// Where the directory cannot be locked, they go ahead without.
Descriptor lockDirectoryOf(const std::string& path);

// For files that may vanish or be unreadable in the normal course of things, as in /proc.
std::optional<std::string> tryReadFile(const std::string& path);

}  // namespace pca
