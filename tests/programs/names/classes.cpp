// C++ routines with and without linkage names. Each is both inlined and called through a pointer.
#define INLINED __attribute__((always_inline)) inline
#define APART __attribute__((noinline))

volatile long sink;

namespace solver {

struct Grid {
    APART explicit Grid(int size) : cells(size) { sink = size; }
    INLINED void relax(double factor) const { sink = static_cast<long>(factor) + cells; }  // @relax
    APART int operator()(int cell) { return cells += cell; }
    int cells;
};

using Count = unsigned long;

static INLINED void scale(int by) {  // @scale-int
    sink = by * 5;
}
static INLINED void scale(const char* text, const Count count) {  // @scale-text
    sink = text[count];
}
static APART void visit(Grid& grid, void (*each)(int), int (&row)[3]) {
    each(grid.cells + row[sink]);
}

template <class Value>
APART Value twice(Value value) {
    return value + static_cast<Value>(sink);
}

}  // namespace solver

namespace {

struct Hidden {
    INLINED void poke(short amount) const { sink = amount + base; }
    long base;
};

}  // namespace

extern "C" APART void withCLinkage(int count) {
    sink = count - 9;
}

template <class Pointer>
INLINED Pointer opaque(Pointer pointer) {
    const volatile Pointer copy = pointer;
    return copy;
}

int main(int argc, char** argv) {
    solver::Grid grid(argc);
    grid.relax(argc);
    (grid.*opaque(&solver::Grid::relax))(argc);

    solver::scale(argc);
    solver::scale(argv[0], argc);
    opaque<void (*)(const char*, solver::Count)>(solver::scale)(argv[0], 0);
    int row[3] = {grid(argc), 0, 0};
    sink = 0;
    opaque(solver::visit)(grid, solver::scale, row);

    const Hidden hidden{argc};
    hidden.poke(static_cast<short>(argc));
    (hidden.*opaque(&Hidden::poke))(1);

    auto add = [&](int by) __attribute__((always_inline)) {  // @lambda
        sink = by + argc;
    };
    add(3);
    (add.*opaque(&decltype(add)::operator()))(4);

    withCLinkage(solver::twice(argc));
}
