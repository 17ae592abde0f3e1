// A failure that the user can act on. Each layer adds what it was doing, giving
// "opening solver.pca: reading samples: the file ends at byte 4096".
#pragma once

#include <stdexcept>
#include <string>

namespace pca {

class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

// The request itself is wrong, whatever the files hold: an unknown name, a malformed value.
class UsageError : public Error {
public:
    using Error::Error;
};

// "activity: " and the text of errno.
[[noreturn]] void throwSystemError(const std::string& activity);

// Catches only Error: a bug must not be dressed up as bad input.
decltype(auto) withContext(const std::string& activity, auto&& work) {
    try {
        return work();
    } catch (const UsageError& cause) {
        throw UsageError(activity + ": " + cause.what());
    } catch (const Error& cause) {
        throw Error(activity + ": " + cause.what());
    }
}

}  // namespace pca
