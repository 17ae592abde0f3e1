// Routines whose source names differ from their symbols, and some that have no code of their own.
#include "../truth.h"

namespace solver {

struct Grid {
    ROUTINE void relax() const { SPIN(phase); }
    ROUTINE void operator()() const { SPIN(phase); }
};

template <class Number>
ROUTINE void scale() {
    SPIN(phase);
}

ROUTINE void overloaded(int /*choice*/) {
    SPIN(phase);
}

ROUTINE void overloaded(double /*choice*/) {
    SPIN(2 * phase);
}

INLINED void innerInlined() {
    SPIN(phase);  // the inlined line
}

INLINED void outerInlined() {
    innerInlined();
    SPIN(phase);
}

ROUTINE void holdsInlined() {
    outerInlined();
}

}  // namespace solver

int main() {
    const solver::Grid grid;
    grid.relax();
    grid();
    solver::scale<double>();
    solver::overloaded(1);
    solver::overloaded(1.0);
    solver::holdsInlined();
}
