// Runs the JavaScript file that its argument names in Duktape, as a real program to measure.
// With a second argument, every run takes the same path through Duktape.
#include <duktape.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

static duk_ret_t print(duk_context* context) {
    duk_push_string(context, " ");
    duk_insert(context, 0);
    duk_join(context, duk_get_top(context) - 1);
    puts(duk_safe_to_string(context, -1));
    return 0;
}

// The address of the first block seeds the hashing of strings.
static void* const firstBlock = (void*)0x200000000000;

static void* allocate(void* unused, duk_size_t size) {
    static int blocks;
    (void)unused;
    if (blocks++ > 0) return malloc(size);
    const int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE;
    if (mmap(firstBlock, size, PROT_READ | PROT_WRITE, flags, -1, 0) != firstBlock) abort();
    return firstBlock;
}

static void* reallocate(void* unused, void* block, duk_size_t size) {
    (void)unused;
    return realloc(block, size);
}

static void release(void* unused, void* block) {
    (void)unused;
    if (block != firstBlock) free(block);
}

int main(int argc, char** argv) {
    static char script[1 << 20];
    FILE* file = argc > 1 ? fopen(argv[1], "r") : NULL;
    if (file == NULL) {
        fputs("give one readable script\n", stderr);
        return 2;
    }
    const size_t size = fread(script, 1, sizeof script, file);
    fclose(file);

    duk_context* context = argc > 2 ? duk_create_heap(allocate, reallocate, release, NULL, NULL)
                                    : duk_create_heap_default();
    duk_push_c_function(context, print, DUK_VARARGS);
    duk_put_global_string(context, "print");
    const int failed = duk_peval_lstring(context, script, size) != 0;
    if (failed) fprintf(stderr, "%s\n", duk_safe_to_string(context, -1));
    duk_destroy_heap(context);
    return failed;
}
