// Routines with several copies, of which some never run. Every line does.
#include "copies.h"

#include <utility>

volatile int sink;
void (*volatile spareCopy)(int) = inlinedEverywhere;

template <class Factors>
struct Instances;
template <int... factors>
struct Instances<std::integer_sequence<int, factors...>> {
    static constexpr int (*all[])(int) = {scaled<factors>...};
};

int main(int argc, char** /*argv*/) {
    inlinedEverywhere(argc);
    inlinedEverywhere(argc + 1);
    return Instances<std::make_integer_sequence<int, 20>>::all[argc](0);
}
