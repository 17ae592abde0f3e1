// A test that cannot run on this machine says so. Under CI=true it fails instead.
#pragma once

#include <cppunit/Exception.h>

#include <string>

namespace pca::test {

class Skipped : public CppUnit::Exception {
public:
    using CppUnit::Exception::Exception;
    CppUnit::Exception* clone() const override { return new Skipped(*this); }
};

bool isInCi();
[[noreturn]] void skip(const std::string& reason);

// Both return the path, and skip the test if there is nothing there.
std::string requireTool(const std::string& name);  // looked for in PATH
std::string requireFile(const std::string& path);

}  // namespace pca::test
