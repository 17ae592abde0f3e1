// What will work here and with a program, found by trying it, and the cure for the rest.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace pca {

struct Finding {
    enum class Verdict : std::uint8_t {
        ok,
        limited,  // a run will lack something
        broken,   // there will be no run, or an empty one
    };
    Verdict verdict{};
    std::string subject;
    std::string text;
    std::string cure{};
};
using Findings = std::vector<Finding>;

// Forks a child to trace, so the process must have no other children.
Findings examineMachine();

// Reads its files, and does not run it.
Findings examineProgram(const std::string& program);

}  // namespace pca
