// Assertions beyond CppUnit's, whose failures show what was there instead.
#pragma once

#include <source_location>
#include <string>

#include "tests/support/process.h"

namespace pca::test {

using Where = std::source_location;

void assertContains(const std::string& text, const std::string& part,
                    Where where = Where::current());
void assertLacks(const std::string& text, const std::string& part, Where where = Where::current());

void assertBetween(const std::string& what, double low, double high, double actual,
                   Where where = Where::current());
void assertNear(const std::string& what, double expected, double tolerance, double actual,
                Where where = Where::current());

void assertStatus(int expected, const Outcome& outcome, Where where = Where::current());

}  // namespace pca::test
