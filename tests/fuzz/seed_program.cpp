// Never run. Its code has a switch's table, a computed goto, landing pads and a realigned stack.

void use(void* place);

struct Guard {
    ~Guard() { use(this); }
};

int choose(int number, int* place) {
    switch (number) {
        case 0: use(place); return 7;
        case 1: return *place * 3;
        case 2: use(place + 1); break;
        case 3: *place = 9; break;
        case 4: throw number;
        default: return -1;
    }
    return 0;
}

int interpret(const unsigned char* code) {
    static void* const labels[] = {&&add, &&call, &&end};
    int sum = 0;
add:
    sum += *code;
    goto* labels[*code++];
call:
    use(&sum);
    goto* labels[*code++];
end:
    return sum;
}

void realign(unsigned size) {
    alignas(64) char block[64];
    const Guard guard;
    try {
        use(block);
        use(__builtin_alloca(size));
    } catch (int) {
        use(nullptr);
    }
}

[[gnu::weak]] void use(void* /*place*/) {}

int main() {}
