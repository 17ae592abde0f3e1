// Work for nlohmann-json, as code with many templates and much inlining.
#include <cstdio>
#include <nlohmann/json.hpp>

int main() {  // NOLINT(bugprone-exception-escape)
    nlohmann::json orders;
    for (int i = 0; i < 2000; ++i) {
        orders.push_back({{"id", i},
                          {"item", "part-" + std::to_string(i % 200)},
                          {"prices", {i / 7.0, i * 3, nullptr}}});
    }
    for (int round = 0; round < 150; ++round) {
        orders = nlohmann::json::parse(orders.dump(round % 3));
        orders = nlohmann::json::from_cbor(nlohmann::json::to_cbor(orders));
    }
    std::printf("%zu\n", orders.size());
}
