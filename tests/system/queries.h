// The ways of collecting that a program is tried under, and tests that are made from tables.
#pragma once

#include <cppunit/TestCase.h>

#include <functional>
#include <string>
#include <vector>

#include "tests/support/command.h"

namespace pca::test {

struct Query {
    std::string name;
    std::string collected;  // as -q takes it
    Words more{};

    Words options() const;
    std::string first() const { return collected.substr(0, collected.find(',')); }
    bool has(const std::string& query) const;
    bool takesTime() const { return has("cpu") || has("elapsed"); }
    bool isExact() const { return has("counts") || has("coverage") || has("calls"); }
    bool countsLines() const { return (has("counts") || has("coverage")) && more.empty(); }
};

// Between them, these three have every query. Time is the first.
std::vector<Query> querySets();

// Each takes some path that its set does not.
std::vector<Query> singleQueries();

// Neighbours whose names agree from ": " on run in one process, and so may share a plain run.
class TableTest : public CppUnit::TestCase {
public:
    TableTest(const std::string& name, std::function<void()> body)
        : TestCase(name), body_(std::move(body)) {}
    void runTest() override { body_(); }

private:
    std::function<void()> body_;
};

}  // namespace pca::test
