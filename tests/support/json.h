// A parsed JSON value. It keeps the slow-to-compile library out of the tests themselves.
#pragma once

#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

namespace pca::test {

// Bad text, a missing key or a wrong type throws, which fails the test.
class Json {
public:
    static Json parse(const std::string& text);

    bool has(const std::string& key) const;
    Json operator[](const std::string& key) const;
    std::vector<Json> items() const;

    double number() const;
    std::string text() const;  // a string's own; anything else as JSON

private:
    explicit Json(std::shared_ptr<const nlohmann::json> value) : value_(std::move(value)) {}

    std::shared_ptr<const nlohmann::json> value_;
};

}  // namespace pca::test
