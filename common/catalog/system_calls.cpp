#include "common/catalog/system_calls.h"

namespace pca {
namespace {

const char* knownName(unsigned number) {
    switch (number) {
#include "common/catalog/system_calls.inc"
        default: return nullptr;
    }
}

}  // namespace

std::string systemCallName(unsigned number) {
    const char* name = knownName(number);
    return name != nullptr ? name : "syscall_" + std::to_string(number);
}

}  // namespace pca
