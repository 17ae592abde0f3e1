#include "tests/support/assertions.h"

#include <cppunit/Asserter.h>
#include <fmt/core.h>

namespace pca::test {
namespace {

[[noreturn]] void fail(const std::string& message, Where where) {
    CppUnit::Asserter::fail(message, {where.file_name(), static_cast<int>(where.line())});
}

}  // namespace

void assertContains(const std::string& text, const std::string& part, Where where) {
    if (text.find(part) == std::string::npos) {
        fail(fmt::format("no \"{}\" in:\n{}", part, text), where);
    }
}

void assertLacks(const std::string& text, const std::string& part, Where where) {
    if (text.find(part) != std::string::npos) {
        fail(fmt::format("unwanted \"{}\" in:\n{}", part, text), where);
    }
}

void assertBetween(const std::string& what, double low, double high, double actual, Where where) {
    if (actual >= low && actual <= high) return;
    fail(fmt::format("{} is {:g}, not between {:g} and {:g}", what, actual, low, high), where);
}

void assertNear(const std::string& what, double expected, double tolerance, double actual,
                Where where) {
    assertBetween(what, expected - tolerance, expected + tolerance, actual, where);
}

void assertSampledBetween(const std::string& what, double low, double high, double actual,
                          Where where) {
    try {
        assertBetween(what, low, high, actual, where);
    } catch (const CppUnit::Exception& miss) {
        throw MissedEstimate(miss.message(), miss.sourceLine());
    }
}

void assertSampledNear(const std::string& what, double expected, double tolerance, double actual,
                       Where where) {
    assertSampledBetween(what, expected - tolerance, expected + tolerance, actual, where);
}

void assertStatus(int expected, const Outcome& outcome, Where where) {
    if (outcome.exitCode != expected) {
        fail(fmt::format("expected status {}, got {}", expected, outcome.describe()), where);
    }
}

}  // namespace pca::test
