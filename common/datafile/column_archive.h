// A Boost binary archive that holds a sequence of columns, each a counted run of bytes.
//
// Boost's own containers are not used: they allocate whatever a length says. Its headers are slow
// to compile, so they stay behind this interface.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace pca {

class ArchiveOutput {
public:
    ArchiveOutput();
    ~ArchiveOutput();

    void put(std::string_view column);
    std::string bytes() const;

private:
    struct Stream;
    std::unique_ptr<Stream> stream_;
};

class ArchiveInput {
public:
    explicit ArchiveInput(std::string bytes);
    ~ArchiveInput();

    // Empty if the archive has no whole column left.
    std::optional<std::string> take();

private:
    struct Stream;
    std::unique_ptr<Stream> stream_;
};

}  // namespace pca
