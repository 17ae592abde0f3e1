// Whether a program was built with Score-P, and building it so.
#pragma once

#include <string>
#include <vector>

#include "collector/scorep/installations.h"

namespace pca {

struct Instrumentation {
    enum class State { instrumented, plain, unknown };

    State state = State::unknown;
    bool usesMpi = false;
    std::string sentence{};  // for the user
};

// The program is looked for as a shell would. One that is missing, or a script, is `unknown`.
Instrumentation instrumentationOf(const std::string& program);

inline constexpr const char* defaultBuildCommand = R"(make -B CC="$CC" CXX="$CXX" FC="$FC")";

// CC=scorep-gcc and the like, for the wrappers that this Score-P has. With `usesMpi`, CC, CXX and
// FC are the MPI ones too. Throws Error if it has none.
std::vector<std::string> wrapperVariables(const Scorep& scorep, bool usesMpi);

}  // namespace pca
