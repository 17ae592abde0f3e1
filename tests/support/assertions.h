// Assertions beyond CppUnit's, whose failures show what was there instead.
#pragma once

#include <cppunit/Exception.h>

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

// For an amount that samples estimate. Chance alone now and then puts it outside any bounds that
// would show a bias, so the runner measures once more, and says so. A bias fails both times.
class MissedEstimate : public CppUnit::Exception {
public:
    using CppUnit::Exception::Exception;
    CppUnit::Exception* clone() const override { return new MissedEstimate(*this); }
};
void assertSampledBetween(const std::string& what, double low, double high, double actual,
                          Where where = Where::current());
void assertSampledNear(const std::string& what, double expected, double tolerance, double actual,
                       Where where = Where::current());

void assertStatus(int expected, const Outcome& outcome, Where where = Where::current());

}  // namespace pca::test
