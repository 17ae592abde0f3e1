#include "tests/support/json.h"

#include <nlohmann/json.hpp>

namespace pca::test {

Json Json::parse(const std::string& text) {
    return Json(std::make_shared<const nlohmann::json>(nlohmann::json::parse(text)));
}

bool Json::has(const std::string& key) const {
    return value_->contains(key);
}

Json Json::operator[](const std::string& key) const {
    return Json({value_, &value_->at(key)});
}

std::vector<Json> Json::items() const {
    std::vector<Json> items;
    for (const auto& item : value_->get_ref<const nlohmann::json::array_t&>()) {
        items.push_back(Json({value_, &item}));
    }
    return items;
}

double Json::number() const {
    return value_->get<double>();
}

std::string Json::text() const {
    return value_->is_string() ? value_->get<std::string>() : value_->dump();
}

}  // namespace pca::test
