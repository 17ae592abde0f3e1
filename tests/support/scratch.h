// A temporary directory that goes away with its contents, and whole files as strings.
#pragma once

#include <string>
#include <string_view>

namespace pca::test {

std::string readFile(const std::string& path);
void writeFile(const std::string& path, std::string_view bytes);  // makes its directories

class Scratch {
public:
    Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch();

    const std::string& path() const { return path_; }
    std::string path(const std::string& name) const { return path_ + "/" + name; }

    // Both return the new file's path.
    std::string write(const std::string& name, std::string_view bytes) const;
    std::string writeScript(const std::string& name, std::string_view text) const;

private:
    std::string path_;
};

}  // namespace pca::test
